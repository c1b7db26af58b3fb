// Splitting and joining the machine's paths.

#ifndef GPUTIDY_MACHINE_PATHS_H
#define GPUTIDY_MACHINE_PATHS_H

#include "Machine/Part.h"

namespace gputidy {

/// A point to go back to.
struct Checkpoint {
  State Then;
  Trace::Mark Events;
  size_t Losses;
};

class Paths : Part {
public:
  explicit Paths(Machine &M) : Part(M) {}

  void assume(const Term *Condition);
  /// Forgets all facts but these earlier ones.
  void keepOnly(const Facts &Earlier) { Now.Known = Earlier; }
  /// Runs Then where Condition holds and Else where it does not, and goes on
  /// from both. Returns the condition under which control came through Then.
  const Term *branch(const Term *Condition, llvm::function_ref<void()> Then,
                     llvm::function_ref<void()> Else);
  /// Goes on from Other too. Returns the condition under which control came
  /// from there.
  const Term *join(State Other);
  /// Leaves the current path by a jump, and returns its state.
  State leave();
  /// Ends the current path for good.
  void end();
  /// Runs Step on a path that has left.
  void visit(State &Left, llvm::function_ref<void()> Step);

  /// Makes unknown what has changed on the way to a later state.
  void forgetChanges(const Store &Later, Variance Varies = 0);

  Checkpoint save() const;
  /// Undoes all that has happened since, the events too.
  void restore(const Checkpoint &Saved);

private:
  void joinThread(const State &Other);

  /// How often a path has left by a jump.
  uint64_t Jumps = 0;
};

} // namespace gputidy

#endif
