// Runs functions as entry points, with unknown arguments.

#ifndef GPUTIDY_FLOW_RUNS_H
#define GPUTIDY_FLOW_RUNS_H

#include "Flow/Unit.h"

namespace gputidy::flow {

class Interpreter;

class Runs {
public:
  explicit Runs(Unit &U) : U(U) {}

  void run(const Function &F);
  /// Runs it only for what it shows of the holders that it writes.
  void learnFrom(const Function &F);
  /// Its callers may have taken none of the branches that lead to a GPU call.
  bool hasUnreachedSite(const Function &F) const;

  struct Outcome {
    /// The holders whose blocks it has used for the GPU without knowing them.
    llvm::SetVector<const Variable *> Missed;
    llvm::DenseSet<const Variable *> Written;
    bool IsWhole = false;
  };
  llvm::MapVector<const Function *, Outcome> Done;

private:
  void start(Interpreter &I, const Function &F);
  void finish(Interpreter &I, const Function &F, const Trace::Mark &Start);
  void runFailures(const Function &F, const Interpreter &Plain);

  Unit &U;
  /// The entry points that have callers in sight.
  llvm::DenseSet<const Function *> Called;
  unsigned Count = 0;
};

} // namespace gputidy::flow

#endif
