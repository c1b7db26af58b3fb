// What a loop's text says about the variables that it changes. It is only a
// first guess, which saves passes over the body: running the body confirms it.

#ifndef GPUTIDY_FLOW_LOOPCHANGES_H
#define GPUTIDY_FLOW_LOOPCHANGES_H

#include "clang/AST/Expr.h"

namespace gputidy {

struct LoopParts {
  explicit LoopParts(const clang::Stmt &Loop);

  llvm::SmallVector<const clang::Stmt *, 4> Setup;
  /// Declares the condition's variable.
  const clang::Stmt *BeforeTest = nullptr;
  const clang::Expr *Test = nullptr;
  /// Declares the variable of a range-based loop.
  const clang::Stmt *BeforeBody = nullptr;
  const clang::Stmt *Body = nullptr;
  const clang::Expr *Increment = nullptr;
};

struct LoopChanges {
  explicit LoopChanges(const LoopParts &Loop);

  struct Variable {
    const clang::Expr *Target;
    /// 1 or -1 if it moves by Step in each iteration, otherwise 0.
    int Direction;
    /// Null for one.
    const clang::Expr *Step;
    /// It is only ever moved, so a pointer stays within its object.
    bool OnlyMoved;
  };
  llvm::SmallVector<Variable, 4> Variables;
};

} // namespace gputidy

#endif
