// Integer members and globals that the program computes once from others, as in
// `cells = nx * ny`. Where their values are unknown, that relation still holds.

#ifndef GPUTIDY_FLOW_FORMULAS_H
#define GPUTIDY_FLOW_FORMULAS_H

#include "Flow/Interpreter.h"

namespace gputidy::flow {

/// What has been read from a member or a global, in terms of the numbers that
/// it is computed from. Held itself if it is known, or there are none.
Value withFormula(Interpreter &I, const Slot &From, const Value &Held);

/// Whether a number keeps the value that these functions have found there. One
/// other function may set it beforehand, as one that reads the input does.
bool isSteady(Unit &U, const Variable &Number,
              llvm::ArrayRef<const Function *> Users);

} // namespace gputidy::flow

#endif
