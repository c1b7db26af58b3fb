// All that can differ between two paths. To run code again is to go back to an
// earlier State.

#ifndef GPUTIDY_MACHINE_STATE_H
#define GPUTIDY_MACHINE_STATE_H

#include "Machine/Queues.h"
#include "Machine/Store.h"
#include "Model/DeviceEvents.h"

namespace gputidy {

struct CapturedUse;

/// What the program has told the GPU's runtime.
struct RuntimeState {
  /// Undefined until the program sets it.
  const Term *HeapLimit;
  Location HeapLimitLoc = {};
  /// A run that has used the device heap.
  const Region *HeapUser = nullptr;
  /// What cudaSetDevice was last given; null for the first device.
  const Term *CurrentDevice = nullptr;
  /// The stream that a framework has been told to use; null for its own.
  const Term *CurrentStream = nullptr;
  /// The OpenACC queues that run on a CUDA stream, by their numbers.
  llvm::SmallVector<std::pair<const Term *, QueueId>, 0> BoundQueues = {};
  /// If not zero, stream operations go into a graph and do not run.
  uint32_t Capture = 0;
  const CapturedUse *Captured = nullptr;
  /// When the runtime has last allocated something, which takes it a while.
  uint32_t LastSetUp = 0;
  /// The program has chosen where work goes that names no queue, or no stream.
  bool SetsDefaultQueue = false;
  bool SetsDefaultStream = false;
  /// Code out of sight may have chosen another device since the program has.
  bool MayHaveSwitched = false;

  /// OpenMP's default device, and the one whose present table is followed; null
  /// for the first.
  const Term *DefaultDevice = nullptr;
  const Term *TableDevice = nullptr;

  /// Keeps what holds on the other path too.
  void join(const RuntimeState &Other, TermPool &Terms);
};

/// How far the thread of a device run has got.
struct ThreadState {
  /// Barriers passed since the launch.
  unsigned Phase = 0;
  /// It may have waited for another thread in memory; and for one of its own
  /// block, since their last barrier.
  bool MayHoldLock = false;
  bool MayHoldLockOfBlock = false;
  /// Its blocks of the device heap.
  llvm::SmallVector<const Object *, 0> Holding = {};
};

struct State {
  Facts Known;
  RuntimeState Runtime;
  ThreadState Thread = {};
  Store Objects = {};
  Queues Queued = {};
  /// False once the path has left by a jump or has ended.
  bool Alive = true;
};

} // namespace gputidy

#endif
