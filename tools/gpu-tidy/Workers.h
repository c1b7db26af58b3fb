// Runs jobs in processes of their own, so that a crash costs one file only.

#ifndef GPUTIDY_DRIVER_WORKERS_H
#define GPUTIDY_DRIVER_WORKERS_H

#include "Job.h"

namespace gputidy {

/// The results are in the order of the jobs. Finished is told of each job as it
/// ends.
std::vector<std::vector<Diagnostic>>
runAll(llvm::ArrayRef<Job> Jobs, const CommandLine &Given,
       llvm::function_ref<void(const Job &)> Finished);

} // namespace gputidy

#endif
