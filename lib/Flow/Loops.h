// The loop statements.

#ifndef GPUTIDY_FLOW_LOOPS_H
#define GPUTIDY_FLOW_LOOPS_H

#include "Flow/Interpreter.h"
#include "Machine/Iteration.h"

namespace gputidy {

void executeLoop(Interpreter &I, const clang::Stmt &S, const Schedule &As = {});

} // namespace gputidy

#endif
