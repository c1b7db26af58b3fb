// Gets the result of each job: from the cache, or from processes that share
// precompiled headers.

#ifndef GPUTIDY_DRIVER_SCHEDULE_H
#define GPUTIDY_DRIVER_SCHEDULE_H

#include "Cache/Cache.h"
#include "Job.h"
#include "Workers.h"

namespace gputidy {

struct Outcome : FileResult {
  bool IsCached = true;
  bool UsesBuiltinCuda = false;
};

/// The results are in the order of the jobs. Finished is told of each job as it
/// ends.
std::vector<Outcome> runAll(llvm::ArrayRef<Job> Jobs, Cache &Store,
                            const Limits &Allowed,
                            llvm::function_ref<void(const Job &)> Finished);

} // namespace gputidy

#endif
