// Analyses one Program, with the others that it calls.

#ifndef GPUTIDY_FLOW_ANALYSIS_H
#define GPUTIDY_FLOW_ANALYSIS_H

#include "Model/Settings.h"
#include "Model/Trace.h"
#include "Program/Linker.h"

namespace gputidy::flow {

/// Runs `main`, and then each function with GPU work that no run has reached,
/// with unknown arguments.
void analyse(ir::Linker &Files, const Settings &Options, Trace &Into);
/// The same for a file that stands alone.
void analyse(ir::Program &Source, const Settings &Options, Trace &Into);

} // namespace gputidy::flow

#endif
