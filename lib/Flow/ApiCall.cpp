// Reading the arguments of a call by their roles.

#include "Flow/ApiCalls.h"
#include "Flow/Containers.h"
#include "Flow/Operators.h"
#include "Flow/UnknownCalls.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace gputidy {

using api::Role;

std::optional<unsigned> ApiCall::position(Role Wanted) const {
  const std::optional<unsigned> Index = Row.position(Wanted);
  return Index && *Index < Call.Arguments.size() ? Index : std::nullopt;
}

const Value *ApiCall::operator[](Role Wanted) const {
  const std::optional<unsigned> Index = position(Wanted);
  return Index ? &Call.Arguments[*Index] : nullptr;
}

const Expr *ApiCall::written(Role Wanted) const {
  const std::optional<unsigned> Index = position(Wanted);
  return Index ? Call.written(*Index) : nullptr;
}

Buffer ApiCall::buffer(Role Wanted) const {
  const Value *Address = (*this)[Wanted];
  if (!Address)
    return {};
  Buffer Result = {I.M.locate(Address->T), Address->Element};
  if (Result.Start) {
    Result.Lies = I.M.whereabouts(*Result.Start.In);
    Result.IsFromCaller = I.isFromCaller(*Result.Start.In);
  }
  if (const Expr *E = written(Wanted)) {
    Result.Text = I.spelling(E);
    Result.Range = E->getSourceRange();
    if (const DataType *Declared = E->isGLValue()
                                       ? &I.Layouts[E->getType()]
                                       : I.Layouts.pointee(E->getType());
        Declared && Declared->Kind != DataType::Bytes && !Result.Element)
      Result.Element = Declared;
    Result.IsTyped =
        I.Layouts.pointee(E->IgnoreParenCasts()->getType()) == Result.Element;
  }
  return Result;
}

static bool holdsLiteral(const Expr *E, const SourceManager &SM) {
  bool Found = false;
  forEachPart(E, [&](const Stmt &Part) {
    Found |= isa<IntegerLiteral>(Part) &&
             !SM.isMacroBodyExpansion(
                 SM.getImmediateSpellingLoc(Part.getBeginLoc())) &&
             !SM.isMacroBodyExpansion(Part.getBeginLoc());
    return !Found;
  });
  return Found;
}

ByteCount ApiCall::size() const {
  const Value *Bytes = (*this)[Role::Bytes];
  if (!Bytes)
    return {};
  Value Total = *Bytes;
  const Value *Count = (*this)[Role::Count];
  if (Count)
    Total = applyOperator(I, BO_Mul, *Count, Total, I.Context.getSizeType());
  const Expr *E = written(Role::Bytes);
  if (Row.Word > 1) {
    if (E && Total.Scaled && !Total.Scaled->Divided && Total.Scaled->By &&
        Total.Scaled->By->Of->Size == Row.Word)
      I.M.record(BytesAsElements{I.site(E), BytesAsElements::Length,
                                 buffer(Role::To).Start.In,
                                 Total.Scaled->By->Of, Total.Scaled});
    Total = {I.Terms.multiply(Total.T, Row.Word)};
  }
  return {I.M.Now.Known.resolve(Total.T), Total.Scaled,
          E ? E->getSourceRange() : SourceRange(),
          Total.HasUnit || Count || Row.Word > 1,
          E && !Count && Row.Word == 1 &&
              !holdsLiteral(E, I.Context.getSourceManager()) &&
              !isa<DeclRefExpr>(E->IgnoreParenCasts())};
}

llvm::StringRef ApiCall::text(Role Wanted) const {
  const Expr *E = written(Wanted);
  return E ? I.spelling(E) : "";
}

Value ApiCall::yield(const Value &V) const {
  const Value *Out = (*this)[Role::Out];
  if (!Out)
    return V;
  const Buffer Slot = buffer(Role::Out);
  const DataType *Type = Slot.Element;
  const Object *Variable = Slot.Start.In;
  const bool IsWhole = Variable && Variable->Type && Variable->Type->isScalar();
  if (IsWhole)
    Type = Variable->Type;
  if (!Type || !Type->isScalar() || Type->Size != I.Layouts.address().Size)
    Type = &I.Layouts.address();
  if (Type->isPointer())
    I.view(V, *Type->Inner, nullptr);
  I.christen(
      V,
      Type == &I.Layouts.address() ? QualType(I.Context.VoidPtrTy)
                                   : QualType(I.Context.IntTy),
      [&] { return IsWhole ? Variable->Name : Slot.Text.ltrim("& "); },
      IsWhole && Variable->Where == Space::Stack);
  if (Slot.Start && !I.Device && Slot.Lies.Is == Space::Device &&
      !isUnset(Out->T) && Type->isPointer() && Slot.pointerSlot())
    I.M.touchOnHost(
        *Slot.Start.In,
        {{Slot.Start.Offset, nullptr, I.M.Now.Known, I.M.Within}, true},
        Slot.site(Call.At), Slot.Text.ltrim("& "));
  // With a missing `&`, the address goes astray.
  if (isUnset(Out->T) || Slot.Lies.Is == Space::Device ||
      (Slot.Element && Slot.Element->Kind == DataType::Real))
    I.M.untrack(V.T);
  I.write(*Out, *Type, V, nullptr);
  return libraryResult(I, Call);
}

} // namespace gputidy
