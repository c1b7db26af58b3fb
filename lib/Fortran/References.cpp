// Where the elements of a designator are.

#include "Fortran/Runner.h"

using namespace llvm;

namespace gputidy::fortran {

constexpr int64_t Word = 8;

Value Runner::unknown(const DataType *Type) {
  return {Terms.symbol(
      {{},
       M.Foreign,
       Type && Type->isPointer() ? Pointing::Unknown : Pointing::No})};
}

Reference Runner::nowhere(const DataType &Type, unsigned Rank) {
  Reference Result = {unknown().T, &Type};
  while (Rank-- > 0)
    Result.Shape.push_back({unknown().T, unknown().T, unknown().T});
  return Result;
}

Reference Runner::layOut(const Term *Address, const DataType &Type,
                         ArrayRef<Bounds> Shape) {
  Reference Result = {Address, &Type};
  const Term *Stride = Terms.constant(static_cast<int64_t>(Type.Size));
  for (const auto &[Lower, Upper] : Shape) {
    const Term *First = Lower ? evaluate(*Lower).T : Terms.constant(1);
    const Term *Extent =
        Upper ? Terms.add(Terms.subtract(evaluate(*Upper).T, First), 1)
              : unknown().T;
    if (Extent->Bounds.High < 0)
      Extent = Terms.constant(0);
    Result.Shape.push_back({First, Extent, Stride});
    Stride = Terms.multiply(Stride, Extent);
  }
  return Result;
}

const Term *Runner::elementCount(const Reference &Of) {
  const Term *Count = Terms.constant(1);
  for (const Axis &Next : Of.Shape)
    Count = Terms.multiply(Count, Next.Extent);
  return Count;
}

const Term *Runner::bytesOf(const Reference &Of) {
  const Term *Bytes = Terms.constant(static_cast<int64_t>(Of.Type->Size));
  for (const Axis &Next : Of.Shape) {
    if (Next.Stride != Bytes && !Next.Extent->is(1))
      return nullptr;
    Bytes = Terms.multiply(Bytes, Next.Extent);
  }
  return Of.Type->Size == 0 ? nullptr : Bytes;
}

Reference Runner::readDescriptor(const Term *Descriptor, const Variable &Of) {
  const Place At = Descriptor ? M.locate(Descriptor) : Place();
  if (!At || Of.Type->Size == 0)
    return nowhere(*Of.Type, Of.Shape.size());
  auto Field = [&](int64_t Index) {
    return M
        .load({At.In, Terms.add(At.Offset, Index * Word)},
              Index == 0 ? *U.Address : *U.Index)
        .T;
  };
  Reference Result = {Field(0), Of.Type};
  const Term *Dense = Terms.constant(static_cast<int64_t>(Of.Type->Size));
  for (int64_t First = 1; Result.Shape.size() < Of.Shape.size(); First += 3) {
    const Axis Next = {Field(First), Field(First + 1),
                       Of.Is == Variable::Pointer ? Field(First + 2) : Dense};
    TermPool::name(Next.Extent,
                   M.Out.text("size(" + Of.Name +
                              (Of.Shape.size() > 1 ? ", " + Twine(First / 3 + 1)
                                                   : Twine()) +
                              ")"));
    Result.Shape.push_back(Next);
    Dense = Terms.multiply(Dense, Next.Extent);
  }
  // What was allocated out of sight is known by the variable that holds it.
  if (Object *Block = M.locate(Result.Address).In;
      Block && Block->Where == Space::Unknown && Block->Name.empty()) {
    Block->Name = Of.Name;
    Block->Where = Of.Where;
    Block->Untracked |= Of.IsDeclared;
    M.HasManagedMemory |= Of.Where == Space::Managed;
  }
  return Result;
}

void Runner::writeDescriptor(const Term *Descriptor, const Reference &To) {
  SmallVector<const Term *> Fields = {To.Address};
  for (const Axis &Next : To.Shape)
    append_values(Fields, Next.Lower, Next.Extent, Next.Stride);
  if (Descriptor)
    M.forEachPlace(Descriptor, [&](Place At) {
      for (const auto [Index, Held] : enumerate(Fields))
        M.store(
            {At.In, Terms.add(At.Offset, static_cast<int64_t>(Index) * Word)},
            Index == 0 ? *U.Address : *U.Index, {Held});
    });
}

const Term *Runner::descriptorOf(const Expr &Designator) {
  if (!Designator.Named || !Designator.Named->hasDescriptor())
    return nullptr;
  return Designator.Is == Expr::Name ? bindingOf(*Designator.Named).Descriptor
                                     : Terms.add(locate(*Designator[0]).Address,
                                                 Designator.Named->Offset);
}

static Reference subscript(Runner &R, const Expr &E) {
  TermPool &Terms = R.Terms;
  Reference Result = R.locate(*E[0]);
  const ArrayRef<const Expr *> Subscripts = ArrayRef(E.Operands).drop_front();
  if (Result.Shape.size() < Subscripts.size())
    return R.nowhere(*E.Type, E.Rank);
  const SmallVector<Axis, 2> Axes(
      ArrayRef(Result.Shape).take_back(Subscripts.size()));
  Result.Shape.pop_back_n(Axes.size());
  for (const auto [Index, Along] : zip(Subscripts, Axes)) {
    auto Part = [&](size_t Number, const Term *Default) {
      return (*Index)[Number] ? R.evaluate(*(*Index)[Number]).T : Default;
    };
    if (Index->Is != Expr::Triplet && Index->Rank > 0) {
      R.loseSight(Result);
      return R.nowhere(*E.Type, E.Rank);
    }
    const Term *First = Index->Is == Expr::Triplet ? Part(0, Along.Lower)
                                                   : R.evaluate(*Index).T;
    Result.Address = Terms.add(
        Result.Address,
        Terms.multiply(Terms.subtract(First, Along.Lower), Along.Stride));
    if (Index->Is != Expr::Triplet)
      continue;
    const Term *Last =
        Part(1, Terms.add(Terms.add(Along.Lower, Along.Extent), -1));
    const Term *Step = Part(2, Terms.constant(1));
    const Term *Extent =
        Terms.divide(Terms.add(Terms.subtract(Last, First), Step), Step);
    Result.Shape.push_back(
        {Terms.constant(1),
         Extent->Bounds.High < 0 ? Terms.constant(0) : Extent,
         Terms.multiply(Along.Stride, Step)});
  }
  return Result;
}

Reference Runner::locate(const Expr &E) {
  if (!E.isDesignator() || !step() ||
      (E.Named && E.Named->Is == Variable::Opaque))
    return nowhere(*E.Type, E.Rank);
  if (E.Is == Expr::Element)
    return subscript(*this, E);
  if (E.Is == Expr::Name) {
    const Binding Bound = bindingOf(*E.Named);
    return Bound.Descriptor ? readDescriptor(Bound.Descriptor, *E.Named)
                            : Bound.Data;
  }
  const Reference Whole = locate(*E[0]);
  const Term *Address = Terms.add(Whole.Address, E.Named->Offset);
  Reference Part = E.Named->hasDescriptor()
                       ? readDescriptor(Address, *E.Named)
                       : layOut(Address, *E.Type, E.Named->Shape);
  Part.Shape.insert(Part.Shape.begin(), Whole.Shape.begin(), Whole.Shape.end());
  return Part;
}

} // namespace gputidy::fortran
