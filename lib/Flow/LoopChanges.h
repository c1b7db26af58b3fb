// What a loop's text says about the variables that it changes. It is only a
// first guess, which saves passes over the body: running the body confirms it.

#ifndef GPUTIDY_FLOW_LOOPCHANGES_H
#define GPUTIDY_FLOW_LOOPCHANGES_H

#include "Flow/Unit.h"

namespace gputidy::flow {

struct LoopChanges {
  explicit LoopChanges(const Stmt &Loop);

  struct Change {
    const Expr *Target;
    const Type *Is;
    /// May be null.
    const Spelling *Written;
    /// 1 or -1 if it moves by Step in each iteration, otherwise 0.
    int Direction;
    /// Null for one.
    const Expr *Step;
    /// It is only ever moved, so a pointer stays within its object.
    bool OnlyMoved;
    /// The one value that it is given, if there is such.
    std::optional<int64_t> Constant = {};
    /// Each new value is computed from the old one.
    bool Accumulates = false;
  };
  llvm::SmallVector<Change, 4> All;
  bool TestHasEffects = false;
  /// It has no call, loop or jump, and stores only in variables.
  bool OnlyComputes = true;
  bool PassesMessages = false;
  /// It goes on until a pointer is null, or a map or a queue has no more.
  bool FollowsLinks = false;
  /// It may take turns among so many buffers or streams, as with `i % 2`.
  unsigned Period = 0;
};

} // namespace gputidy::flow

#endif
