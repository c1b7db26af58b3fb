// `throw` and `try`. An exception is a jump that may leave its function.

#ifndef GPUTIDY_FLOW_EXCEPTIONS_H
#define GPUTIDY_FLOW_EXCEPTIONS_H

#include "Flow/Interpreter.h"

namespace gputidy::flow {

void evaluateThrow(Interpreter &I, const Expr &Throw);
void runTry(Interpreter &I, const Stmt &Try);
/// Hands the exceptions that leave the running function to its caller.
void passExceptionsOn(Interpreter &I, Location Call, size_t FirstLoss);

} // namespace gputidy::flow

#endif
