// Variables and temporaries: where they are, and how they begin and end.

#ifndef GPUTIDY_FLOW_VARIABLES_H
#define GPUTIDY_FLOW_VARIABLES_H

#include "Flow/Interpreter.h"

namespace gputidy::flow {

/// What a variable, or a Name, stands for.
Reference lookUp(Interpreter &I, const Variable &Named);
Reference lookUp(Interpreter &I, const Expr &Name);

void declare(Interpreter &I, const Stmt &Declaration);
Value createTemporary(Interpreter &I, const Expr &Temporary);
void bindParameters(Interpreter &I, const Invocation &Call);
/// Runs the destructor of a local, or what stands for one.
void finishLocal(Interpreter &I, const Local &Ending, const Site &At);

/// The argument that a caller out of sight gives.
Reference unknownArgument(Interpreter &I, const Variable &Parameter);

} // namespace gputidy::flow

#endif
