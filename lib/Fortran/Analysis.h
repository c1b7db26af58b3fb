// Analyses one Fortran file. It yields the same events as Flow/Analysis.h.

#ifndef GPUTIDY_FORTRAN_ANALYSIS_H
#define GPUTIDY_FORTRAN_ANALYSIS_H

#include "Fortran/Program.h"
#include "Model/Settings.h"
#include "Model/Trace.h"

namespace gputidy::fortran {

/// Runs the main program, and then each procedure with GPU work that no run has
/// reached, with unknown arguments.
void analyse(const Program &Source, const Settings &Options, Trace &Into);

} // namespace gputidy::fortran

#endif
