// The launch of a CUDA kernel.

#ifndef GPUTIDY_MACHINE_GRID_H
#define GPUTIDY_MACHINE_GRID_H

#include "Machine/DeviceRun.h"

namespace gputidy {

/// The block's three sizes, then the grid's.
using Dimensions = std::array<const Term *, 6>;

constexpr Cause ChildGrid = {Reason::Unsupported, "a launch from device code"};

/// Runs Threads on the device, and queues what they do on Stream. With no
/// Sizes, they are the iterations of a loop that Threads runs.
void launch(Machine &M, const llvm::Twine &Name, const Site &At,
            const Dimensions *Sizes, const Term *SharedBytes,
            const NamedQueue &Stream, llvm::function_ref<void()> Threads);

/// Runs a kernel or a device function whose launch is out of sight.
/// HasLaunches says that other runs will see some.
void runUnlaunched(Machine &M, const llvm::Twine &Name, Location Loc,
                   bool IsKernel, bool HasLaunches,
                   llvm::function_ref<void()> Threads);

} // namespace gputidy

#endif
