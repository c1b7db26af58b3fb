// Gives the parts of a loop to the machine, which decides how often they run.

#ifndef GPUTIDY_FLOW_LOOPS_H
#define GPUTIDY_FLOW_LOOPS_H

#include "Flow/Interpreter.h"

namespace gputidy::flow {

void runLoop(Interpreter &I, const Stmt &Loop);

/// Whether the code, or a scope in it, has a loop that takes a Schedule.
bool hasAssociatedLoop(llvm::ArrayRef<Stmt> Code);

} // namespace gputidy::flow

#endif
