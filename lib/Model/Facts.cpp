#include "Model/Facts.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace gputidy {

// Only this many of the latest facts are consulted, which keeps a function with
// thousands of branches linear.
constexpr unsigned Horizon = 96;

struct Facts::Node {
  const Term *Condition;
  /// A comparison also reads as "Subject is in Allowed", or "is not Excluded".
  const Term *Subject = nullptr;
  Interval Allowed = {};
  std::optional<int64_t> Excluded = {};
  unsigned Length = 1;
  const Node *Previous = nullptr;
};

/// The bounds that comparisons put on T as a whole.
Interval Facts::stated(const Term *T) const {
  if (!Head)
    return {};
  const int64_t Scale = T->signedStride();
  const Term *Subject = Terms->reduce(T, Scale);
  Interval Bounds = Subject->Bounds;
  SmallVector<int64_t, 4> Excluded;
  unsigned Seen = 0;
  for (const Node *N = Head; N && Seen++ < Horizon; N = N->Previous) {
    if (N->Subject != Subject)
      continue;
    Bounds = Bounds.intersect(N->Allowed);
    if (N->Excluded)
      Excluded.push_back(*N->Excluded);
  }
  while (Bounds.Low < Bounds.High && is_contained(Excluded, Bounds.Low))
    ++Bounds.Low;
  while (Bounds.Low < Bounds.High && is_contained(Excluded, Bounds.High))
    --Bounds.High;
  return Bounds * Scale + Interval::exactly(T->addend());
}

Interval Facts::range(const Term *T) const {
  if (T->isConstant() || !Head)
    return T->Bounds;
  Interval Bounds = T->Bounds;
  switch (T->Kind) {
  case TermKind::Sum:
    Bounds = Interval::exactly(T->Constant);
    for (const Operand &Part : T->Operands)
      Bounds = Bounds + range(Part.Value) * Part.Factor;
    break;
  case TermKind::Product:
    Bounds = Interval::exactly(1);
    for (const Operand &Part : T->Operands)
      Bounds = Bounds * range(Part.Value);
    break;
  case TermKind::Quotient:
    Bounds = range(T->operand(0)) / range(T->operand(1));
    break;
  case TermKind::Remainder:
    Bounds = range(T->operand(0)) % range(T->operand(1));
    break;
  default:
    break;
  }
  return Bounds.intersect(stated(T));
}

std::optional<bool> Facts::decide(const Term *Condition) const {
  if (Condition->isConstant())
    return !Condition->is(0);
  if (Condition->Kind == TermKind::Not) {
    const std::optional<bool> Inner = decide(Condition->operand(0));
    return Inner ? std::optional(!*Inner) : std::nullopt;
  }
  unsigned Seen = 0;
  for (const Node *N = Head; N && Seen++ < Horizon; N = N->Previous) {
    if (N->Condition == Condition)
      return true;
    if (N->Condition->Kind == TermKind::Not &&
        N->Condition->operand(0) == Condition)
      return false;
  }

  if (Condition->Kind == TermKind::And) {
    bool AllHold = true;
    for (const Operand &Part : Condition->Operands) {
      const std::optional<bool> Holds = decide(Part.Value);
      if (Holds == false)
        return false;
      AllHold &= Holds.has_value();
    }
    return AllHold ? std::optional(true) : std::nullopt;
  }
  if (Condition->Kind == TermKind::IsZero) {
    const Interval Bounds = range(resolve(Condition->operand(0)));
    if (Bounds.isPoint() || !Bounds.contains(0))
      return Bounds.contains(0);
  } else if (Condition->Kind == TermKind::IsNegative) {
    const Interval Bounds = range(resolve(Condition->operand(0)));
    if (Bounds.High < 0 || Bounds.Low >= 0)
      return Bounds.High < 0;
  }
  return std::nullopt;
}

/// The parts of a conjunction that are not known to hold.
SmallVector<const Term *> Facts::openParts(const Term &All) const {
  SmallVector<const Term *> Open;
  for (const Operand &Part : All.Operands)
    if (!proves(Part.Value))
      Open.push_back(Part.Value);
  return Open;
}

std::optional<Facts> Facts::with(const Term *Condition) const {
  if (const std::optional<bool> Holds = decide(Condition))
    return *Holds ? std::optional(*this) : std::nullopt;
  if (Condition->Kind == TermKind::And) {
    std::optional<Facts> Result = *this;
    for (const Operand &Part : Condition->Operands)
      if (Result)
        Result = Result->with(Part.Value);
    return Result;
  }

  const bool Negated = Condition->Kind == TermKind::Not;
  const Term *Test = Negated ? Condition->operand(0) : Condition;
  if (Test->Kind == TermKind::And)
    if (const auto Open = openParts(*Test); Open.size() < Test->Operands.size())
      return with(Terms->negate(Terms->all(Open)));

  Node Added = {Condition};
  if ((Test->Kind == TermKind::IsZero || Test->Kind == TermKind::IsNegative) &&
      Test->operand(0)->addend() > Interval::Min) {
    const int64_t Root = -Test->operand(0)->addend();
    Added.Subject = Terms->add(Test->operand(0), Root);
    if (Test->Kind == TermKind::IsNegative)
      Added.Allowed =
          Negated ? Interval::atLeast(Root) : Interval::atMost(Root - 1);
    else if (Negated)
      Added.Excluded = Root;
    else
      Added.Allowed = Interval::exactly(Root);
  }
  Added.Length = Head ? Head->Length + 1 : 1;
  Added.Previous = Head;
  std::optional<Facts> Result = *this;
  Result->Head = new (Terms->arena()) Node(Added);
  // Of a combination that an earlier fact rules out, it may leave only one part
  // open, as after `if (a) assert(b);` and a new test of `a`.
  unsigned Seen = 0;
  for (const Node *N = Head; N && Result && Seen++ < Horizon; N = N->Previous)
    if (const Term *Fact = N->Condition;
        Fact->Kind == TermKind::Not &&
        Fact->operand(0)->Kind == TermKind::And && Fact->mentions(Test)) {
      const SmallVector<const Term *> Open =
          Result->openParts(*Fact->operand(0));
      if (Open.empty() || (Open.size() == 1 && Open[0]->Varies == 0))
        Result = Result->with(Terms->negate(Terms->all(Open)));
    }
  return Result;
}

const Term *Facts::resolve(const Term *T) const {
  if (!Head || T->Operands.empty())
    return T;
  return Terms->rewrite(T, [&](const Term *Part) -> const Term * {
    if (Part->Kind == TermKind::Sum || Part->Kind == TermKind::Product)
      return nullptr;
    if (Part->Kind == TermKind::Choice)
      if (const std::optional<bool> Holds = decide(Part->operand(0)))
        return resolve(Part->operand(*Holds ? 1 : 2));
    return Part;
  });
}

Facts Facts::sharedWith(const Facts &Other) const {
  const Node *A = Head;
  const Node *B = Other.Head;
  while (A != B) {
    if (!B || (A && A->Length >= B->Length))
      A = A->Previous;
    else
      B = B->Previous;
  }
  Facts Shared = *this;
  Shared.Head = A;
  return Shared;
}

SmallVector<const Term *> Facts::since(const Facts &Earlier) const {
  const Facts Shared = sharedWith(Earlier);
  SmallVector<const Term *> Added;
  for (const Node *N = Head; N != Shared.Head; N = N->Previous)
    Added.push_back(N->Condition);
  std::reverse(Added.begin(), Added.end());
  return Added;
}

SmallVector<const Term *> Facts::latest() const {
  SmallVector<const Term *> Conditions;
  for (const Node *N = Head; N && Conditions.size() < Horizon; N = N->Previous)
    Conditions.push_back(N->Condition);
  return Conditions;
}

/// The shortest start of this path that rules the other one out, or null.
const Term *Facts::distinguish(const Facts &Shared, const Facts &Other) const {
  const Term *Start = Terms->boolean(true);
  for (const Term *Condition : since(Shared)) {
    Start = Terms->both(Start, Condition);
    if (Other.refutes(Start))
      return Start;
  }
  return nullptr;
}

Facts::Meeting Facts::meet(const Facts &A, const Facts &B) {
  TermPool &Terms = *A.Terms;
  const Facts Shared = A.sharedWith(B);
  const Term *OnA = Terms.all(A.since(Shared));
  const Term *OnB = Terms.all(B.since(Shared));

  const Term *Gate = A.distinguish(Shared, B);
  if (!Gate) {
    const Term *Opposite = B.distinguish(Shared, A);
    Gate = Opposite ? Terms.negate(Opposite)
                    : Terms.symbol({{0, 1}, OnA->Varies | OnB->Varies});
  }
  return {Shared.with(Terms.either(OnA, OnB)).value_or(Shared), Gate};
}

} // namespace gputidy
