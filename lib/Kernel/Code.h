// The events of each run of device code, in order and nested in their loops.

#ifndef GPUTIDY_KERNEL_CODE_H
#define GPUTIDY_KERNEL_CODE_H

#include "Model/Trace.h"
#include "llvm/ADT/MapVector.h"

namespace gputidy {

/// One of the four is set.
struct Statement {
  uint32_t Time = 0;
  llvm::ArrayRef<const Term *> Guards = {};
  const DeviceAccess *Access = nullptr;
  const Barrier *Sync = nullptr;
  const ThreadExit *Exit = nullptr;
  const Loop *Repeats = nullptr;
  /// Null for a loop over the elements of an array.
  const LoopRun *Run = nullptr;
  std::vector<Statement> Body = {};
};

struct DeviceCode {
  /// What is inside the dimensions of the launch.
  std::vector<Statement> Body;
  llvm::MapVector<const Object *, llvm::SmallVector<const DeviceAccess *, 4>>
      Accesses;
  llvm::SmallVector<const Barrier *, 0> Barriers;
  llvm::SmallVector<const LoopRun *, 0> Loops;
};

/// Of the runs that have got to their end.
const llvm::MapVector<const Region *, DeviceCode> &
deviceCodeOf(const Trace &Run);

/// The arrays from callers out of sight, each with its first use in device
/// code.
std::vector<std::pair<const ForeignArray *, const DeviceAccess *>>
findForeignUses(const Trace &Run);

} // namespace gputidy

#endif
