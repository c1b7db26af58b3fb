// Gets the result of each job: from the cache, or from processes that share
// precompiled headers.

#ifndef GPUTIDY_DRIVER_SCHEDULE_H
#define GPUTIDY_DRIVER_SCHEDULE_H

#include "Cache/Cache.h"
#include "Programs.h"
#include "Workers.h"

namespace gputidy {

struct Outcome : FileResult {
  bool IsCached = true;
  bool UsesBuiltinCuda = false;
  /// Its saved Program has been analysed, and not taken from the cache.
  bool IsAnalysed = false;
};

/// The results are in the order of the jobs. Finished is told of each job as it
/// ends.
std::vector<Outcome> runAll(llvm::ArrayRef<Job> Jobs, Cache &Store,
                            Programs &Saved, const Limits &Allowed,
                            llvm::function_ref<void(const Job &)> Finished);

} // namespace gputidy

#endif
