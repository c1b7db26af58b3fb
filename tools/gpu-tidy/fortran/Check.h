// The analysis of one Fortran file.

#ifndef GPUTIDY_DRIVER_FORTRAN_CHECK_H
#define GPUTIDY_DRIVER_FORTRAN_CHECK_H

#include "../Job.h"
#include "Flang/Parser.h"

namespace gputidy {

/// With no Work it only writes the file's modules. The result is for
/// readResult.
std::string checkFortran(const FortranCommand &Command,
                         const fortran::ModuleFolders &Modules,
                         const Job *Work);

} // namespace gputidy

#endif
