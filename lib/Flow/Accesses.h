// The nodes that read and write memory.

#ifndef GPUTIDY_FLOW_ACCESSES_H
#define GPUTIDY_FLOW_ACCESSES_H

#include "Flow/Interpreter.h"

namespace gputidy::flow {

Value load(Interpreter &I, const Expr &Load);
Value store(Interpreter &I, const Expr &Store);
Value update(Interpreter &I, const Expr &Update);
Value copy(Interpreter &I, const Expr &Copy);
void forget(Interpreter &I, const Expr &Forget);

/// Runs Step in the place of the construct that a node's Text names. The
/// unknowns that it makes may describe what the values Asked lead to.
void passOver(Interpreter &I, const Expr &E, llvm::ArrayRef<const Term *> Asked,
              llvm::function_ref<void()> Step);

} // namespace gputidy::flow

#endif
