#include "Machine/Arithmetic.h"
#include <cmath>

namespace gputidy {

using enum Operator;

static const Term *unevaluated(TermPool &Terms, Operator Op, const Term *A,
                               const Term *B) {
  return Terms.opaque(static_cast<int64_t>(Op), {A, B});
}

static const Scale *scaleOf(Trace &Out, Operator Op, const Value &A,
                            const Value &B) {
  if ((!A.Scaled && !B.Scaled) || Op >= Compare)
    return nullptr;
  const Scale &Known = A.Scaled ? *A.Scaled : *B.Scaled;
  const bool Both = A.Scaled && B.Scaled;
  bool Keeps = false;
  switch (Op) {
  case Divide:
  case Remainder:
    if (B.Scaled)
      return nullptr;
    [[fallthrough]];
  case Multiply:
  case ShiftLeft:
  case ShiftRight:
  case BitAnd:
    Keeps = !Both;
    break;
  case Add:
  case Subtract:
    if (A.T->is(0) || B.T->is(0))
      return A.T->is(0) ? B.Scaled : A.Scaled;
    // Padding does not hide a pointer's size, but may be a header for any
    // other.
    Keeps = Known.By && (Both ? B.Scaled->By && B.Scaled->By->Of == Known.By->Of
                              : Known.By->Of->isPointer());
    break;
  default:
    break;
  }
  Scale Result = Known;
  Result.Counted = true;
  Result.Divided |= Op == Divide || Op == Remainder || Op == ShiftRight;
  Result.Twice |= Op == Multiply && Both && Known.By && B.Scaled->By &&
                  Known.By->Of == B.Scaled->By->Of && Known.By->Of->Size > 1 &&
                  !Known.Divided && !B.Scaled->Divided;
  if (!Keeps && !Result.Twice)
    Result.By = nullptr;
  return Out.keep(Result);
}

static const Term *realOperator(TermPool &Terms, Operator Op, const Term *First,
                                const Term *Second) {
  if (!First->real() || !Second->real())
    return nullptr;
  const double A = *First->real();
  const double B = *Second->real();
  switch (Op) {
  case Add:
    return Terms.real(A + B);
  case Subtract:
    return Terms.real(A - B);
  case Multiply:
    return Terms.real(A * B);
  case Divide:
    return B != 0 ? Terms.real(A / B) : nullptr;
  case Equal:
  case NotEqual:
    return Terms.boolean((A == B) == (Op == Equal));
  case Less:
  case GreaterOrEqual:
    return Terms.boolean(Op == Less ? A < B : A >= B);
  case Greater:
  case LessOrEqual:
    return Terms.boolean(Op == Greater ? A > B : A <= B);
  default:
    return nullptr;
  }
}

static const Term *compare(TermPool &Terms, Operator Op, const Term *A,
                           const Term *B) {
  switch (Op) {
  case Equal:
    return Terms.equal(A, B);
  case NotEqual:
    return Terms.negate(Terms.equal(A, B));
  case Less:
    return Terms.less(A, B);
  case GreaterOrEqual:
    return Terms.negate(Terms.less(A, B));
  case Greater:
    return Terms.less(B, A);
  case LessOrEqual:
    return Terms.negate(Terms.less(B, A));
  default:
    return nullptr;
  }
}

static const Term *bitwise(TermPool &Terms, Operator Op, const Term *A,
                           const Term *B) {
  if (A->isConstant() && B->isConstant())
    return Terms.constant(Op == BitAnd  ? A->Constant & B->Constant
                          : Op == BitOr ? A->Constant | B->Constant
                                        : A->Constant ^ B->Constant);
  if (Op != BitXor && A->isBoolean() && B->isBoolean())
    return Op == BitAnd ? Terms.both(Terms.isTrue(A), Terms.isTrue(B))
                        : Terms.either(Terms.isTrue(A), Terms.isTrue(B));
  if (A->isConstant())
    std::swap(A, B);
  if (Op != BitAnd || !B->isConstant() || B->Constant < 0)
    return nullptr;
  if (A->Bounds.Low >= 0 && B->Constant < Interval::Max &&
      llvm::isMask_64(B->Constant))
    return Terms.remainder(A, Terms.constant(B->Constant + 1));
  return Terms.opaque(static_cast<int64_t>(Op), {A, B}, {{0, B->Constant}});
}

static const Term *integerOperator(TermPool &Terms, Operator Op, const Term *A,
                                   const Term *B) {
  const Term *Power = B->isConstant() && B->Constant >= 0 && B->Constant < 63
                          ? Terms.constant(int64_t{1} << B->Constant)
                          : nullptr;
  switch (Op) {
  case Add:
    return Terms.add(A, B);
  case Subtract:
    return Terms.subtract(A, B);
  case Multiply:
    return Terms.multiply(A, B);
  case Divide:
    return Terms.divide(A, B);
  case Remainder:
    return Terms.remainder(A, B);
  case ShiftLeft:
    return Power ? Terms.multiply(A, Power) : nullptr;
  case ShiftRight:
    return Power && A->Bounds.High >= 0 ? Terms.divide(A, Power) : nullptr;
  case BitAnd:
  case BitOr:
  case BitXor:
    return bitwise(Terms, Op, A, B);
  default:
    return compare(Terms, Op, A, B);
  }
}

static bool hasUnit(Operator Op, const Value &A, const Value &B) {
  // `4 * n + 1` is no count of bytes.
  auto IsOdd = [](const Value &V) {
    return V.T->isConstant() && V.T->Constant % 2 != 0;
  };
  // Nor is `n / (2 * block)`.
  return (A.HasUnit || (B.HasUnit && Op != Divide && Op != Remainder)) &&
         !((Op == Add || Op == Subtract) && (IsOdd(A) || IsOdd(B)));
}

Value calculate(Trace &Out, Operator Op, const Value &A, const Value &B,
                bool AreIntegers) {
  TermPool &Terms = Out.terms();
  // `x ^= x` is a way to write zero, and needs no value.
  if (Op == BitXor && A.T == B.T)
    return {Terms.constant(0)};
  const Term *Result =
      (AreIntegers ? integerOperator : realOperator)(Terms, Op, A.T, B.T);
  if (!Result && isTest(Op))
    Result = compare(Terms, Op, unevaluated(Terms, Compare, A.T, B.T),
                     Terms.constant(0));
  return {Result ? Result : unevaluated(Terms, Op, A.T, B.T),
          scaleOf(Out, Op, A, B), nullptr, A.Reads | B.Reads, hasUnit(Op, A, B),
          false, std::max(A.Status, B.Status),
          // A remainder or a mask is what brings a hash back into range.
          isAdditive(Op) || Op == Multiply || Op == ShiftLeft
              ? (A.Wraps ? A.Wraps : B.Wraps)
              : nullptr};
}

/// The integer that a floating-point value is known to equal, or null.
static const Term *integerIn(TermPool &Terms, const Term *Real) {
  if (const std::optional<double> X = Real->real();
      X && std::abs(*X) < 0x1p62 && *X == std::trunc(*X))
    return Terms.constant(static_cast<int64_t>(*X));
  if (Real->isOpaque(opaque::FromInteger))
    return Real->operand(0);
  // As in `ceil(n / 32.0) * 32`.
  for (const Operator Op : {Add, Subtract, Multiply})
    if (Real->isOpaque(static_cast<int64_t>(Op)))
      if (const Term *A = integerIn(Terms, Real->operand(0)))
        if (const Term *B = integerIn(Terms, Real->operand(1)))
          return integerOperator(Terms, Op, A, B);
  return nullptr;
}

const Term *roundUp(TermPool &Terms, const Term *Real) {
  if (const std::optional<double> X = Real->real())
    return Terms.real(std::ceil(*X));
  if (Real->isOpaque(opaque::FromInteger))
    return Real;
  // In C++, `ceil` also takes an integer.
  if (Real->Kind != TermKind::Opaque && Real->Kind != TermKind::Symbol &&
      Real->Kind != TermKind::Choice && !Real->isUndefined())
    return Terms.opaque(opaque::FromInteger, {Real});
  if (Real->Kind != TermKind::Opaque ||
      Real->Constant != static_cast<int64_t>(Divide))
    return nullptr;
  const Term *A = integerIn(Terms, Real->operand(0));
  const Term *B = integerIn(Terms, Real->operand(1));
  return A && B
             ? Terms.opaque(opaque::FromInteger,
                            {Terms.divide(Terms.add(Terms.add(A, B), -1), B)})
             : nullptr;
}

const Term *toReal(TermPool &Terms, const Term *Integer) {
  return Integer->isConstant()
             ? Terms.real(static_cast<double>(Integer->Constant))
             : Terms.opaque(opaque::FromInteger, {Integer});
}

const Term *toInteger(TermPool &Terms, const Term *Real) {
  if (const std::optional<double> X = Real->real(); X && std::abs(*X) < 0x1p62)
    return Terms.constant(static_cast<int64_t>(*X));
  if (const Term *Whole = integerIn(Terms, Real))
    return Whole;
  return Real->is(0) ? Real : Terms.opaque(opaque::ToInteger, {Real});
}

} // namespace gputidy
