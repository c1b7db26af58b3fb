// The nodes that call, and that make and destroy objects.

#ifndef GPUTIDY_FLOW_CALLS_H
#define GPUTIDY_FLOW_CALLS_H

#include "Flow/Interpreter.h"

namespace gputidy::flow {

Value evaluateCall(Interpreter &I, const CallSite &Source);
void evaluateLaunch(Interpreter &I, const Expr &Launch);
Value evaluateAllocate(Interpreter &I, const Expr &Allocate);
Value evaluateNew(Interpreter &I, const Expr &New);

} // namespace gputidy::flow

#endif
