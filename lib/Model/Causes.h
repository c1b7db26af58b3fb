// Where the unknown values of a run come from.

#ifndef GPUTIDY_MODEL_CAUSES_H
#define GPUTIDY_MODEL_CAUSES_H

#include "Model/Object.h"
#include "Model/Reason.h"

namespace gputidy {

/// Something that the analysis does not follow.
struct Cause {
  Reason Is = Reason::Judged;
  /// The function, construct or limit.
  llvm::StringRef What = {};
  /// For a function, the wrapper option that its parameters fit; may be empty.
  llvm::StringRef Wrapper = {};
};

/// The symbols that one step of a run has made.
struct Unknowns {
  /// Their numbers.
  uint32_t First;
  uint32_t End;
  /// Null if they are the program's input, as from `scanf`.
  const Cause *From;
  /// The memory that they may describe, as the result of `isPinned(p)` does.
  llvm::TinyPtrVector<Object *> About = {};
};

class Causes {
public:
  /// Each comes after those before it.
  void add(Unknowns Made) { All.push_back(std::move(Made)); }
  /// Visits those that T depends on.
  void forEachIn(const Term *T, llvm::function_ref<void(Unknowns &)> Visit);
  /// The first cause behind T, which may be null; else null.
  const Cause *behind(const Term *T) const;
  /// Whether T depends on more than the parameters of the entry point.
  bool isUnfollowed(const Term *T) const;

private:
  std::vector<Unknowns> All;
};

} // namespace gputidy

#endif
