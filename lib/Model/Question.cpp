#include "Model/Question.h"
#include "Model/Threads.h"

using namespace llvm;

namespace gputidy {

const Term *Question::tryInstantiate(const Term *T) {
  bool HasUnknown = false;
  T = Terms.rewrite(T, [&](const Term *Part) -> const Term * {
    if (Part->Kind != TermKind::Symbol && Part->Kind != TermKind::Opaque)
      return nullptr;
    if (const Term *Counter = Picked.lookup(Part))
      return Counter;
    if (const std::optional<int64_t> Value = Given(Part))
      return Terms.constant(*Value);
    if (Part->isBitwise())
      return nullptr;
    HasUnknown |= !AllowsData || !Part->isLoad();
    return Part;
  });
  return HasUnknown && Asks == Sure ? nullptr : T;
}

const Term *Question::operator()(const Term *T) {
  const Term *Own = tryInstantiate(T);
  IsOpen |= !Own;
  return Own ? Own : T;
}

void Question::pick(const Loop &Of) {
  if (Of.Counter->isConstant())
    return;
  const Term *Trips = Of.Trips ? tryInstantiate(Of.Trips) : nullptr;
  Interval Bounds = Interval::atLeast(0);
  if (Trips && Trips->Bounds.High != Interval::Max)
    Bounds.High = std::max<int64_t>(Trips->Bounds.High - 1, 0);
  // Only the first iteration of such a loop is sure to be run.
  if (Asks == Sure && (!Trips || Of.EndsEarly))
    Bounds.High = 0;
  const Term *Counter =
      Bounds.High == 0 ? Terms.constant(0) : Terms.symbol({Bounds});
  Picked[Of.Counter] = Counter;
  if (Trips)
    require(Terms.less(Counter, Trips));
}

void Question::enter(const Loop *Innermost, const Loop *Kept) {
  if (Innermost == Kept || !Innermost)
    return;
  enter(Innermost->Outer, Kept);
  pick(*Innermost);
}

void Question::pass(ArrayRef<const Term *> Guards, const Loop *Within) {
  for (const Term *Guard : Guards) {
    // A loop is taken to run at least once.
    if (const Term *Own = tryInstantiate(Guard))
      require(Own);
    else
      IsOpen |= !isLoopTest(Guard, Within);
  }
}

Answer Question::ask(Solver &By, Location Payer) const {
  return IsOpen ? Answer() : By.solve(Conditions, Payer);
}

Valuation Question::countersOf(const Thread &Of, const Valuation &Witness) {
  Valuation Values;
  for (const auto &[Counter, Own] : Of)
    Values[Counter] = valueIn(Own, Witness);
  return Values;
}

int64_t valueIn(const Term *T, const Valuation &Witness) {
  return evaluate(T,
                  [&](const Term *Leaf) {
                    return Leaf->isBitwise()
                               ? std::nullopt
                               : std::optional(Witness.lookup(Leaf));
                  })
      .value_or(0);
}

} // namespace gputidy
