#include "Program/Builder.h"
#include "llvm/ADT/bit.h"

using namespace llvm;

namespace gputidy::ir {

Expr &Builder::make(Expr::Form Is, const Type &Yields,
                    ArrayRef<const Expr *> Operands) {
  Expr &New = Into.add(Expr{.Is = Is, .Yields = &Yields});
  New.Operands.assign(Operands);
  return New;
}

Expr &Builder::integer(int64_t Number) {
  Expr &New = make(Expr::Integer, *Into.Int);
  New.Number = Number;
  return New;
}

Expr &Builder::real(double Number, const Type &Yields) {
  Expr &New = make(Expr::Real, Yields);
  New.Number = bit_cast<int64_t>(Number);
  return New;
}

Expr &Builder::unsupported(const Twine &What, const Type &Yields, Location Loc,
                           ArrayRef<const Expr *> About) {
  Expr &New = make(Expr::Unsupported, Yields, About);
  New.Text = Into.text(What);
  New.Loc = Loc;
  return New;
}

Expr &Builder::binary(Operator Op, const Type &Of, const Expr &A,
                      const Expr &B) {
  Expr &New = make(Expr::Binary, isTest(Op) ? *Into.Int : Of, {&A, &B});
  New.Op = Op;
  New.Of = &Of;
  return New;
}

Expr &Builder::convert(const Expr &Number, const Type &From, const Type &To) {
  Expr &New = make(Expr::Convert, To, &Number);
  New.Of = &From;
  return New;
}

Expr &Builder::member(const Expr &Object, std::optional<int64_t> Offset,
                      const Type &Is) {
  if (!Offset)
    return sequence({&Object, &unknownAddress()});
  Expr &New = make(Expr::Member, Is, &Object);
  New.Number = *Offset;
  return New;
}

Expr &Builder::load(const Expr &Address, const Type &Is,
                    const Spelling *Written) {
  Expr &New = make(Expr::Load, Is, &Address);
  New.Rank = Address.Rank;
  New.Written = Written;
  return New;
}

Expr &Builder::store(const Expr &Address, const Type &Is, const Expr &Value,
                     const Spelling *Written) {
  Expr &New = make(Expr::Store, Is, {&Address, &Value});
  New.Written = Written;
  return New;
}

Expr &Builder::sequence(ArrayRef<const Expr *> Steps) {
  Expr &New = effect(Expr::Sequence, Steps);
  erase(New.Operands, nullptr);
  if (!New.Operands.empty()) {
    New.Yields = New.Operands.back()->Yields;
    New.Rank = New.Operands.back()->Rank;
  }
  return New;
}

Variable &Builder::hidden(const Type &Is) {
  return Into.add(Variable{.Lives = Variable::Hidden, .Is = &Is});
}

Expr &Builder::name(const Variable &Named, const Expr *Otherwise) {
  const bool IsShaped = !Named.hasDescriptor() && Named.Element;
  Expr &New = make(Expr::Name, IsShaped ? *Named.Element : Named.Is->value());
  if (Otherwise)
    New.Operands = {Otherwise};
  New.Named = &Named;
  New.Rank = IsShaped ? Named.rank() : 0;
  return New;
}

Expr &Builder::bind(const Variable &Named, const Expr &Value) {
  Expr &New = make(Expr::Bind, *Value.Yields, &Value);
  New.Named = &Named;
  New.Rank = Value.Rank;
  return New;
}

} // namespace gputidy::ir
