#include "Flow/Operators.h"
#include "Machine/Arithmetic.h"
#include "Machine/Descriptions.h"

using namespace llvm;

namespace gputidy::flow {

/// Reduces a constant to the range of its type.
static const Term *wrap(TermPool &Terms, const Term *V, const Type &T) {
  if (!V->isConstant() || !T.isIntegerOrEnum() || T.Width >= 64)
    return V;
  assert(T.Width > 0 && "an integer with no width");
  return Terms.constant(
      T.IsUnsigned ? static_cast<int64_t>(V->Constant & maxUIntN(T.Width))
                   : SignExtend64(V->Constant, T.Width));
}

Value noteNarrowing(Machine &M, Value V, const Type &T, Location Loc) {
  if (V.Scaled && V.Scaled->Counted && !V.Scaled->Divided &&
      V.Scaled->Narrowed.isInvalid() && T.isInteger() && T.Width <= 32 &&
      M.known().range(V.T).High > std::numeric_limits<int32_t>::max()) {
    Scale Narrow = *V.Scaled;
    Narrow.Narrowed = M.site(Loc).Loc;
    V.Scaled = M.Out.keep(Narrow);
  }
  return V;
}

Value applyOperator(Machine &M, Operator Op, const Value &A, const Value &B,
                    const Type &T) {
  using enum Operator;
  // An address that is rounded or tagged is no longer known as one.
  if (!isTest(Op) && !isAdditive(Op))
    M.Life.untrack(A.T);
  // A negative term stands for a huge unsigned number.
  const bool Wrapped = T.isInteger() && T.IsUnsigned &&
                       (A.T->Bounds.High < 0 || B.T->Bounds.High < 0) &&
                       ((isTest(Op) && Op != Equal && Op != NotEqual) ||
                        Op == Divide || Op == Remainder);
  Value Result = calculate(
      M.Out, Op, A, B,
      !Wrapped && (T.isIntegerOrEnum() || T.isPointer() || T.Is == Type::Null));
  if (!isTest(Op))
    Result.T = wrap(M.Terms, Result.T, T);
  return Result;
}

Value convert(TermPool &Terms, Value V, const Type &From, const Type &To) {
  const bool FromReal = From.Is == Type::Real;
  if (To.Is == Type::Bool) {
    V.T = Terms.isTrue(FromReal ? Terms.opaque(opaque::Truth, {V.T}) : V.T);
  } else if (FromReal == (To.Is == Type::Real)) {
    const bool Truncates = To.isInteger() && !V.T->isConstant() &&
                           To.Width <= 16 &&
                           From.Layout->Size > To.Layout->Size;
    V.T = Truncates ? Terms.opaque(opaque::Bytes, {V.T}) : wrap(Terms, V.T, To);
  } else {
    V.T =
        FromReal ? wrap(Terms, toInteger(Terms, V.T), To) : toReal(Terms, V.T);
  }
  return V;
}

Value castPointer(Machine &M, Value V, const Type &From, const Type &To) {
  const DataType *Old = From.isPointer() ? From.Inner->Layout : nullptr;
  const DataType *New = To.isPointer() ? To.Inner->Layout : nullptr;
  auto IsTyped = [](const DataType *T) {
    return T && T->Kind != DataType::Bytes &&
           !(T->isPointer() && T->Inner->Size == 0 &&
             T->Inner->Kind == DataType::Bytes);
  };
  if (IsTyped(Old))
    V.Element = Old;
  if (New && (IsTyped(New) || (New->Size != 0 && !IsTyped(Old))))
    noteView(M, V, *New, Old);
  return V;
}

} // namespace gputidy::flow
