// What is known to hold on a path through the program.

#ifndef GPUTIDY_MODEL_FACTS_H
#define GPUTIDY_MODEL_FACTS_H

#include "Model/Term.h"

namespace gputidy {

/// An immutable list of conditions; copies share it. It lasts as long as the
/// terms.
class Facts {
public:
  explicit Facts(TermPool &Terms) : Terms(&Terms) {}

  /// Whether Condition holds, if that follows from the facts.
  std::optional<bool> decide(const Term *Condition) const;
  bool proves(const Term *Condition) const { return decide(Condition) == true; }
  bool refutes(const Term *Condition) const {
    return decide(Condition) == false;
  }
  /// These facts and Condition, or nothing if they contradict each other.
  std::optional<Facts> with(const Term *Condition) const;
  Interval range(const Term *T) const;
  /// T with the choices that the facts settle taken.
  const Term *resolve(const Term *T) const;

  /// The conditions added since Earlier, oldest first.
  llvm::SmallVector<const Term *> since(const Facts &Earlier) const;

  /// The newest conditions, as many as are ever consulted.
  llvm::SmallVector<const Term *> latest() const;
  TermPool &terms() const { return *Terms; }

  struct Meeting;
  /// What holds where two paths meet.
  static Meeting meet(const Facts &A, const Facts &B);

private:
  struct Node;
  Facts sharedWith(const Facts &Other) const;
  const Term *distinguish(const Facts &Shared, const Facts &Other) const;
  Interval stated(const Term *T) const;
  llvm::SmallVector<const Term *> openParts(const Term &All) const;

  TermPool *Terms;
  const Node *Head = nullptr;
};

struct Facts::Meeting {
  Facts Known;
  /// True if control came along the first path, false along the second.
  const Term *Gate;
};

} // namespace gputidy

#endif
