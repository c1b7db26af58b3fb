// The device code that directives start: its threads and its private copies.

#ifndef GPUTIDY_FLOW_REGIONS_H
#define GPUTIDY_FLOW_REGIONS_H

#include "Flow/Interpreter.h"
#include "Machine/PresentTable.h"

namespace gputidy::flow {

void runCompute(Interpreter &I, const Stmt &Offload, PresentTable &Table);
void runKernelLoop(Interpreter &I, const Stmt &Offload);
/// In device code, runs a directive's loop as its clauses say.
void runAssociatedLoop(Interpreter &I, const Stmt &Offload);

} // namespace gputidy::flow

#endif
