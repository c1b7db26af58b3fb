// The analysis of one Fortran file.

#ifndef GPUTIDY_DRIVER_FORTRAN_CHECK_H
#define GPUTIDY_DRIVER_FORTRAN_CHECK_H

#include "../Job.h"
#include "Cache/Observations.h"
#include "Flang/Parser.h"

namespace gputidy {

/// With no Work it only writes the file's modules. The result is for
/// readResult. Seen gets what it has learnt from the file system.
std::string checkFortran(const FortranCommand &Command,
                         const fortran::ModuleFolders &Modules, const Job *Work,
                         Observations &Seen);

} // namespace gputidy

#endif
