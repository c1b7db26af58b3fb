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

/// The same for a product that is meant to wrap, as a hash's is. Wrapping all
/// products would put a modulus into each index.
static const Term *wrapProduct(TermPool &Terms, const Term *V, const Type &T) {
  constexpr int64_t LargeFactor = 1 << 24;
  if (!T.isInteger() || !T.IsUnsigned || T.Width >= 64 ||
      V->Bounds.High <= static_cast<int64_t>(maxUIntN(T.Width)) ||
      (V->stride() < LargeFactor &&
       V->Bounds.Low <= static_cast<int64_t>(maxUIntN(T.Width))))
    return V;
  return V->Bounds.Low >= 0
             ? Terms.remainder(V, Terms.constant(int64_t{1} << T.Width))
             : Terms.opaque(opaque::Bytes, {V},
                            {{0, static_cast<int64_t>(maxUIntN(T.Width))}});
}

/// Orders two unsigned numbers, of which the later one may be a difference that
/// has wrapped below zero. The earlier one is a bound, such as `n - 1`, and is
/// taken not to have.
static const Term *compareWrapped(Machine &M, Operator Op, const Term *A,
                                  const Term *B, const Term *Plain) {
  const bool IsLeft = A->Newest >= B->Newest;
  const Term *Moving = IsLeft ? A : B;
  if (Moving->isConstant() ||
      (Moving->addend() >= 0 &&
       none_of(Moving->summands(),
               [](const Operand &Part) { return Part.Factor < 0; })))
    return Plain;
  const Term *HasWrapped = M.Terms.isNegative(Moving);
  if (M.known().refutes(HasWrapped))
    return Plain;
  const bool HoldsIfHuge =
      (Op == Operator::Greater || Op == Operator::GreaterOrEqual) == IsLeft;
  return HoldsIfHuge ? M.Terms.either(HasWrapped, Plain)
                     : M.Terms.both(M.Terms.negate(HasWrapped), Plain);
}

/// An unsigned number such as `threadIdx.x - 1` is huge in the first thread.
static Value wrapIndex(Machine &M, Value V, const Type &T) {
  const Interval Bounds = V.T->Bounds;
  if (T.isInteger() && T.IsUnsigned && T.Width == 32 && V.T->Varies != 0 &&
      Bounds.Low < 0 && Bounds.Low > Interval::Min && Bounds.High >= 0 &&
      M.known().range(V.T).Low < 0)
    V.T = M.Terms.choice(M.Terms.isNegative(V.T),
                         M.Terms.add(V.T, int64_t{1} << T.Width), V.T);
  return V;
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

/// Whether it is `npos` or the like, and the other an unknown that may be that.
static bool isLargestFor(const Term *Sentinel, const Term *Other) {
  return Sentinel->isConstant() && Sentinel->Constant < 0 &&
         Other->Bounds.Low == 0 && Other->Bounds.High == Interval::Max &&
         Other->Kind == TermKind::Symbol;
}

Value applyOperator(Machine &M, Operator Op, const Value &A, const Value &B,
                    const Type &T) {
  using enum Operator;
  if ((Op == Equal || Op == NotEqual) && T.isInteger() && T.IsUnsigned &&
      (isLargestFor(A.T, B.T) || isLargestFor(B.T, A.T))) {
    const Term *AreEqual =
        M.Terms.isZero(M.Terms.opaque(opaque::Truth, {M.Terms.add(A.T, B.T)}));
    return {Op == Equal ? AreEqual : M.Terms.negate(AreEqual)};
  }
  // An address that is rounded or tagged is no longer known as one.
  if (!isTest(Op) && !isAdditive(Op))
    M.Life.untrack(A.T);
  // A negative term stands for a huge unsigned number.
  const bool Wrapped = T.isInteger() && T.IsUnsigned &&
                       (A.T->Bounds.High < 0 || B.T->Bounds.High < 0) &&
                       ((isTest(Op) && Op != Equal && Op != NotEqual) ||
                        Op == Divide || Op == Remainder);
  Value Result = calculate(
      M.Out, Op,
      Op == Divide || Op == Remainder || Op == ShiftRight ? wrapIndex(M, A, T)
                                                          : A,
      B,
      !Wrapped && (T.isIntegerOrEnum() || T.isPointer() || T.Is == Type::Null));
  if (!isTest(Op))
    Result.T = wrap(M.Terms, Result.T, T);
  if (Op == Multiply || Op == ShiftLeft)
    Result.T = wrapProduct(M.Terms, Result.T, T);
  if (T.isInteger() && T.IsUnsigned && !Wrapped && isTest(Op) && Op != Equal &&
      Op != NotEqual)
    Result.T = compareWrapped(M, Op, A.T, B.T, Result.T);
  return Result;
}

/// An `int` is taken to be wide enough for what a program puts there.
static const Term *narrow(TermPool &Terms, const Term *V, const Type &To) {
  if (!To.isInteger() || V->isConstant() || To.Width > 16)
    return wrapProduct(Terms, wrap(Terms, V, To), To);
  const Interval Fits =
      To.IsUnsigned ? Interval{0, static_cast<int64_t>(maxUIntN(To.Width))}
                    : Interval{minIntN(To.Width), maxIntN(To.Width)};
  if (Fits.contains(V->Bounds.Low) && Fits.contains(V->Bounds.High))
    return V;
  return To.IsUnsigned && V->Bounds.Low >= 0
             ? Terms.remainder(V, Terms.constant(Fits.High + 1))
             : Terms.opaque(opaque::Bytes, {V}, {Fits});
}

Value convert(TermPool &Terms, Value V, const Type &From, const Type &To) {
  const bool FromReal = From.Is == Type::Real;
  if (To.Is == Type::Bool) {
    if (const std::optional<double> Known = V.T->real())
      V.T = Terms.boolean(*Known != 0);
    else
      V.T = Terms.isTrue(FromReal ? Terms.opaque(opaque::Truth, {V.T}) : V.T);
  } else if (FromReal == (To.Is == Type::Real)) {
    V.T = From.Layout->Size > To.Layout->Size ? narrow(Terms, V.T, To)
                                              : wrap(Terms, V.T, To);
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
