// Reading terms. TermPool.cpp and Conditions.cpp make them.

#include "Model/Term.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"
#include <numeric>

using namespace llvm;

namespace gputidy {

std::optional<double> Term::real() const {
  if (Kind == TermKind::Real)
    return bit_cast<double>(Constant);
  return std::nullopt;
}

int64_t Term::stride() const {
  int64_t Stride = 0;
  for (const Operand &Summand : summands())
    Stride = std::gcd(Stride, Summand.Factor);
  return Stride;
}

const Term *Term::baseOfSum() const {
  const Term *Base = nullptr;
  for (const Operand &Summand : Operands) {
    if (Summand.Value->Points == Pointing::No)
      continue;
    if (Base || Summand.Factor != 1)
      return nullptr;
    Base = Summand.Value;
  }
  return Base;
}

bool Term::mentions(const Term *Other) const {
  return this == Other ||
         (Id > Other->Id && any_of(Operands, [&](const Operand &Part) {
            return Part.Value->mentions(Other);
          }));
}

static std::optional<std::string> spellSum(const Term &Sum) {
  std::string Text;
  auto Append = [&](int64_t Factor, const std::string &What) {
    if (!Text.empty() || Factor < 0)
      Text += Text.empty() ? "-" : Factor < 0 ? " - " : " + ";
    const std::string Number = utostr(AbsoluteValue(Factor));
    if (What.empty())
      Text += Number;
    else
      Text += Number == "1" ? What : Number + " * " + What;
  };
  for (const Operand &Summand : Sum.Operands) {
    const std::optional<std::string> Part = Summand.Value->spelling();
    if (!Part)
      return std::nullopt;
    Append(Summand.Factor, *Part);
  }
  if (Sum.Constant != 0 || Text.empty())
    Append(Sum.Constant, "");
  return Text;
}

std::optional<std::string> Term::spelling() const {
  if (Kind == TermKind::Sum)
    return spellSum(*this);
  if (Kind != TermKind::Product && Kind != TermKind::Quotient)
    return Name.empty() ? std::nullopt : std::optional(Name.str());
  SmallVector<std::string> Parts;
  for (const Operand &Part : Operands) {
    const std::optional<std::string> Text = Part.Value->spelling();
    if (!Text)
      return std::nullopt;
    const bool Compound =
        Part.Value->Kind == TermKind::Sum && !Part.Value->isConstant();
    Parts.push_back(Compound ? "(" + *Text + ")" : *Text);
  }
  return Kind == TermKind::Product ? join(Parts, " * ")
                                   : "(" + join(Parts, " / ") + ")";
}

static std::optional<int64_t> computeBits(Operator Op, int64_t A, int64_t B) {
  if (Op == Operator::BitAnd)
    return A & B;
  if (Op == Operator::BitOr || Op == Operator::BitXor)
    return Op == Operator::BitOr ? A | B : A ^ B;
  if (B < 0 || B > 62)
    return std::nullopt;
  if (Op == Operator::ShiftRight)
    return A >> B;
  return MulOverflow(A, int64_t{1} << B, A) ? std::nullopt : std::optional(A);
}

std::optional<int64_t> compute(const Term &T, ArrayRef<int64_t> Parts) {
  int64_t Result = T.Kind == TermKind::Product ? 1 : T.Constant;
  switch (T.Kind) {
  case TermKind::Sum:
    for (auto [Part, Summand] : zip(Parts, T.Operands)) {
      int64_t Scaled = 0;
      if (MulOverflow(Part, Summand.Factor, Scaled) ||
          AddOverflow(Result, Scaled, Result))
        return std::nullopt;
    }
    return Result;
  case TermKind::Product:
    for (const int64_t Part : Parts)
      if (MulOverflow(Result, Part, Result))
        return std::nullopt;
    return Result;
  case TermKind::Quotient:
  case TermKind::Remainder:
    if (Parts[1] <= 0)
      return std::nullopt;
    return T.Kind == TermKind::Quotient ? Parts[0] / Parts[1]
                                        : Parts[0] % Parts[1];
  case TermKind::IsZero:
  case TermKind::Not:
    return Parts[0] == 0;
  case TermKind::IsNegative:
    return Parts[0] < 0;
  case TermKind::And:
    return !is_contained(Parts, 0);
  case TermKind::Choice:
    return Parts[0] != 0 ? Parts[1] : Parts[2];
  default:
    return T.isBitwise() ? computeBits(static_cast<Operator>(T.Constant),
                                       Parts[0], Parts[1])
                         : std::nullopt;
  }
}

std::optional<int64_t> valueOf(const Term *T, const Valuation &Values) {
  return evaluate(T, [&](const Term *Leaf) -> std::optional<int64_t> {
    const auto Found = Values.find(Leaf);
    return Found == Values.end() ? std::nullopt : std::optional(Found->second);
  });
}

std::optional<int64_t>
evaluate(const Term *T,
         function_ref<std::optional<int64_t>(const Term *)> Leaf) {
  if (T->Kind == TermKind::Symbol || T->Kind == TermKind::Opaque)
    if (const std::optional<int64_t> Given = Leaf(T); Given || !T->isBitwise())
      return Given;
  SmallVector<int64_t> Parts;
  for (const Operand &Part : T->Operands) {
    const std::optional<int64_t> Value = evaluate(Part.Value, Leaf);
    if (!Value)
      return std::nullopt;
    Parts.push_back(*Value);
  }
  return compute(*T, Parts);
}

} // namespace gputidy
