#include "Machine/Arithmetic.h"
#include <cmath>

using namespace clang;

namespace gputidy {

// Opaque functions, beside Clang's numbers for the operators.
constexpr int64_t FromInteger = -3;
constexpr int64_t ToInteger = -4;

static const Scale *scaleOf(Trace &Out, BinaryOperatorKind Operator,
                            const Value &A, const Value &B) {
  if ((!A.Scaled && !B.Scaled) || (Operator >= BO_Cmp && Operator <= BO_NE))
    return nullptr;
  const Scale &Known = A.Scaled ? *A.Scaled : *B.Scaled;
  const bool Both = A.Scaled && B.Scaled;
  bool Keeps = false;
  switch (Operator) {
  case BO_Div:
  case BO_Rem:
    if (B.Scaled)
      return nullptr;
    [[fallthrough]];
  case BO_Mul:
  case BO_Shl:
  case BO_Shr:
  case BO_And:
    Keeps = !Both;
    break;
  case BO_Add:
  case BO_Sub:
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
  Result.Divided |=
      Operator == BO_Div || Operator == BO_Rem || Operator == BO_Shr;
  Result.Twice |= Operator == BO_Mul && Both && Known.By && B.Scaled->By &&
                  Known.By->Of == B.Scaled->By->Of && Known.By->Of->Size > 1 &&
                  !Known.Divided && !B.Scaled->Divided;
  if (!Keeps && !Result.Twice)
    Result.By = nullptr;
  return Out.keep(Result);
}

static const Term *realOperator(TermPool &Terms, BinaryOperatorKind Operator,
                                const Term *First, const Term *Second) {
  if (!First->real() || !Second->real())
    return nullptr;
  const double A = *First->real();
  const double B = *Second->real();
  switch (Operator) {
  case BO_Add:
    return Terms.real(A + B);
  case BO_Sub:
    return Terms.real(A - B);
  case BO_Mul:
    return Terms.real(A * B);
  case BO_Div:
    return B != 0 ? Terms.real(A / B) : nullptr;
  default:
    return nullptr;
  }
}

static const Term *compare(TermPool &Terms, BinaryOperatorKind Operator,
                           const Term *A, const Term *B) {
  switch (Operator) {
  case BO_EQ:
    return Terms.equal(A, B);
  case BO_NE:
    return Terms.negate(Terms.equal(A, B));
  case BO_LT:
    return Terms.less(A, B);
  case BO_GE:
    return Terms.negate(Terms.less(A, B));
  case BO_GT:
    return Terms.less(B, A);
  case BO_LE:
    return Terms.negate(Terms.less(B, A));
  default:
    return nullptr;
  }
}

static const Term *bitwise(TermPool &Terms, BinaryOperatorKind Operator,
                           const Term *A, const Term *B) {
  if (A->isConstant() && B->isConstant())
    return Terms.constant(Operator == BO_And  ? A->Constant & B->Constant
                          : Operator == BO_Or ? A->Constant | B->Constant
                                              : A->Constant ^ B->Constant);
  if (Operator != BO_Xor && A->isBoolean() && B->isBoolean())
    return Operator == BO_And ? Terms.both(Terms.isTrue(A), Terms.isTrue(B))
                              : Terms.either(Terms.isTrue(A), Terms.isTrue(B));
  if (A->isConstant())
    std::swap(A, B);
  if (Operator != BO_And || !B->isConstant() || B->Constant < 0)
    return nullptr;
  if (A->Bounds.Low >= 0 && B->Constant < Interval::Max &&
      llvm::isMask_64(B->Constant))
    return Terms.remainder(A, Terms.constant(B->Constant + 1));
  return Terms.opaque(Operator, {A, B}, {{0, B->Constant}});
}

static const Term *integerOperator(TermPool &Terms, BinaryOperatorKind Operator,
                                   const Term *A, const Term *B) {
  const Term *Power = B->isConstant() && B->Constant >= 0 && B->Constant < 63
                          ? Terms.constant(int64_t{1} << B->Constant)
                          : nullptr;
  switch (Operator) {
  case BO_Add:
    return Terms.add(A, B);
  case BO_Sub:
    return Terms.subtract(A, B);
  case BO_Mul:
    return Terms.multiply(A, B);
  case BO_Div:
    return Terms.divide(A, B);
  case BO_Rem:
    return Terms.remainder(A, B);
  case BO_Shl:
    return Power ? Terms.multiply(A, Power) : nullptr;
  case BO_Shr:
    return Power && A->Bounds.High >= 0 ? Terms.divide(A, Power) : nullptr;
  case BO_And:
  case BO_Or:
  case BO_Xor:
    return bitwise(Terms, Operator, A, B);
  default:
    return compare(Terms, Operator, A, B);
  }
}

static bool hasUnit(BinaryOperatorKind Operator, const Value &A,
                    const Value &B) {
  // `4 * n + 1` is no count of bytes.
  auto IsOdd = [](const Value &V) {
    return V.T->isConstant() && V.T->Constant % 2 != 0;
  };
  return (A.HasUnit || B.HasUnit) &&
         !((Operator == BO_Add || Operator == BO_Sub) &&
           (IsOdd(A) || IsOdd(B)));
}

Value calculate(Trace &Out, BinaryOperatorKind Operator, const Value &A,
                const Value &B, bool AreIntegers) {
  TermPool &Terms = Out.terms();
  const Term *Result =
      (AreIntegers ? integerOperator : realOperator)(Terms, Operator, A.T, B.T);
  if (!Result && Operator >= BO_LT && Operator <= BO_NE)
    Result = compare(Terms, Operator, Terms.opaque(BO_Cmp, {A.T, B.T}),
                     Terms.constant(0));
  return {Result ? Result : Terms.opaque(Operator, {A.T, B.T}),
          scaleOf(Out, Operator, A, B), nullptr, A.Reads | B.Reads,
          hasUnit(Operator, A, B)};
}

/// The integer that a floating-point value is known to equal, or null.
static const Term *integerIn(TermPool &Terms, const Term *Real) {
  if (const std::optional<double> X = Real->real();
      X && std::abs(*X) < 0x1p62 && *X == std::trunc(*X))
    return Terms.constant(static_cast<int64_t>(*X));
  return Real->Kind == TermKind::Opaque && Real->Constant == FromInteger
             ? Real->operand(0)
             : nullptr;
}

const Term *roundUp(TermPool &Terms, const Term *Real) {
  if (const std::optional<double> X = Real->real())
    return Terms.real(std::ceil(*X));
  if (Real->Kind != TermKind::Opaque || Real->Constant != BO_Div)
    return nullptr;
  const Term *A = integerIn(Terms, Real->operand(0));
  const Term *B = integerIn(Terms, Real->operand(1));
  return A && B
             ? Terms.opaque(FromInteger,
                            {Terms.divide(Terms.add(Terms.add(A, B), -1), B)})
             : nullptr;
}

const Term *toReal(TermPool &Terms, const Term *Integer) {
  return Integer->isConstant()
             ? Terms.real(static_cast<double>(Integer->Constant))
             : Terms.opaque(FromInteger, {Integer});
}

const Term *toInteger(TermPool &Terms, const Term *Real) {
  if (const std::optional<double> X = Real->real(); X && std::abs(*X) < 0x1p62)
    return Terms.constant(static_cast<int64_t>(*X));
  if (const Term *Whole = integerIn(Terms, Real))
    return Whole;
  return Real->is(0) ? Real : Terms.opaque(ToInteger, {Real});
}

} // namespace gputidy
