// Gets the results of the jobs on Fortran files. The folder `fortran` defines
// this twice: for a build with the component, and for one without.

#ifndef GPUTIDY_DRIVER_FORTRAN_H
#define GPUTIDY_DRIVER_FORTRAN_H

#include "Schedule.h"

namespace gputidy {

/// As runAll does for the other languages.
std::vector<Outcome> runFortran(llvm::ArrayRef<Job> Jobs,
                                const CommandLine &Given,
                                const Installation &Own, Cache &Store,
                                Programs &Saved,
                                llvm::function_ref<void(const Job &)> Finished);

} // namespace gputidy

#endif
