// Asks the solver whether there are threads and iterations in which something
// happens, for given values of the sizes.

#ifndef GPUTIDY_MODEL_QUESTION_H
#define GPUTIDY_MODEL_QUESTION_H

#include "Model/Site.h"
#include "Model/Solver.h"

namespace gputidy {

/// Gives a question the sizes of a valuation.
struct ValuesOf {
  const Valuation &All;

  std::optional<int64_t> operator()(const Term *Leaf) const {
    const auto Found = All.find(Leaf);
    return Found == All.end() ? std::nullopt : std::optional(Found->second);
  }
};

class Question {
public:
  /// The value of an unknown that is no counter, if it has one.
  using Sizes = llvm::function_ref<std::optional<int64_t>(const Term *)>;
  /// What each loop's counter stands for, in one thread.
  using Thread = llvm::SmallDenseMap<const Term *, const Term *, 8>;

  enum Mode : uint8_t {
    /// A "yes" is a run of the program. With an unknown that has no value,
    /// there is none.
    Sure,
    /// A "no" holds whatever those unknowns are.
    Possible,
  };

  Question(TermPool &Terms, Mode Asks, Sizes Given)
      : Terms(Terms), Asks(Asks), Given(Given) {}

  /// Picks an iteration of a loop, anew if one has been picked before.
  void pick(const Loop &Of);
  /// The same for it and the loops around it, but for Kept and those around
  /// that.
  void enter(const Loop *Innermost, const Loop *Kept = nullptr);
  /// T in the iterations that have been picked.
  const Term *operator()(const Term *T);
  /// Demands that they pass these guards, inside those loops.
  void pass(llvm::ArrayRef<const Term *> Guards, const Loop *Within);
  /// Demands a condition on what operator() has returned.
  void require(const Term *Condition) { Conditions.push_back(Condition); }

  Answer ask(Solver &By, Location Payer) const;
  const Thread &thread() const { return Picked; }
  /// The counters of a thread in a witness.
  static Valuation countersOf(const Thread &Of, const Valuation &Witness);

  /// What is read from memory may have any value.
  bool AllowsData = false;

private:
  /// Null if it has an unknown that a sure answer cannot do without.
  const Term *tryInstantiate(const Term *T);

  TermPool &Terms;
  Mode Asks;
  Sizes Given;
  Thread Picked;
  llvm::SmallVector<const Term *, 16> Conditions;
  bool IsOpen = false;
};

/// Computes a term of a question. An unknown that the witness does not need is
/// zero.
int64_t valueIn(const Term *T, const Valuation &Witness);

} // namespace gputidy

#endif
