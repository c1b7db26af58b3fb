// Passes through a loop of any trip count.

#ifndef GPUTIDY_FLOW_LOOPS_H
#define GPUTIDY_FLOW_LOOPS_H

#include "Flow/Interpreter.h"

namespace gputidy {

/// How the iterations of a loop, and of those collapsed with it, run.
struct Schedule {
  Loop::Level Runs = Loop::Sequential;
  unsigned Collapsed = 1;
  /// Runs at the start of an iteration of the innermost collapsed loop.
  llvm::function_ref<void()> Privatize = nullptr;
};

void executeLoop(Interpreter &I, const clang::Stmt &S, const Schedule &As = {});

} // namespace gputidy

#endif
