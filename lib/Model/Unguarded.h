// Threads past the count that their grid is rounded up from, where the size of
// the array that they use is unknown.

#ifndef GPUTIDY_MODEL_UNGUARDED_H
#define GPUTIDY_MODEL_UNGUARDED_H

#include "Model/Trace.h"

namespace gputidy {

struct Unguarded {
  const DeviceAccess *Access;
  const Term *Count;
  /// A guard stops all of them but the first. Otherwise none is stopped, and
  /// the array is one that a caller has given to a framework.
  bool IsOffByOne;
};

/// The first for each launch.
std::vector<Unguarded> findUnguarded(const Trace &Run);

} // namespace gputidy

#endif
