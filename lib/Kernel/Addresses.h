// Device code whose address has wrapped round, is not aligned, or is null.

#ifndef GPUTIDY_KERNEL_ADDRESSES_H
#define GPUTIDY_KERNEL_ADDRESSES_H

#include "Model/Trace.h"

namespace gputidy {

/// A thread that shows a fault.
struct Example {
  /// As in "thread 3 of block 2"; may be empty.
  std::string Thread;
  int64_t Value;
  std::string When;
};

/// The value is the number that does not fit. Only sizes that the program
/// itself gives count.
std::optional<Example> findOverflow(const Trace &Run,
                                    const DeviceAccess &Access);
/// The value is the offset.
std::optional<Example> findMisalignment(const Trace &Run,
                                        const DeviceAccess &Access);
/// Whether a thread is sure to get there, whatever the kernel's flags and data.
bool isReached(const Trace &Run, const ThreadPosition &Where);

} // namespace gputidy

#endif
