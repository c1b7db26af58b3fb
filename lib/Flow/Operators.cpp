#include "Flow/Operators.h"
#include <cmath>

using namespace clang;

namespace gputidy {

// Opaque functions, beside Clang's numbers for the operators.
constexpr int64_t FromInteger = -3;
constexpr int64_t ToInteger = -4;

/// Reduces a constant to the range of its type. Unknowns are taken not to wrap.
static const Term *wrap(Interpreter &I, const Term *V, QualType T) {
  if (!V->isConstant() || !T->isIntegralOrEnumerationType())
    return V;
  const unsigned Width = I.Context.getIntWidth(T);
  if (Width >= 64)
    return V;
  return I.Terms.constant(
      T->isUnsignedIntegerOrEnumerationType()
          ? static_cast<int64_t>(V->Constant & llvm::maxUIntN(Width))
          : llvm::SignExtend64(V->Constant, Width));
}

static const Scale *scaleOf(Interpreter &I, BinaryOperatorKind Operator,
                            const Value &A, const Value &B) {
  if ((!A.Scaled && !B.Scaled) || BinaryOperator::isComparisonOp(Operator))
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
  return I.U.Out.keep(Result);
}

/// Notes where a byte count is held in a type that it may not fit.
static Value noteNarrowing(Interpreter &I, Value V, const Expr &E) {
  if (V.Scaled && V.Scaled->Counted && !V.Scaled->Divided &&
      V.Scaled->Narrowed.isInvalid() && E.getType()->isIntegerType() &&
      I.Context.getIntWidth(E.getType()) <= 32 &&
      I.M.Now.Known.range(V.T).High > std::numeric_limits<int32_t>::max()) {
    Scale Narrow = *V.Scaled;
    Narrow.Narrowed = I.site(&E).Loc;
    V.Scaled = I.U.Out.keep(Narrow);
  }
  return V;
}

/// Whether an operation turns a count into bytes with a literal, as `n * 4`
/// does.
static bool scalesByLiteral(const BinaryOperator &E) {
  auto IsOneOf = [](const Expr *Operand,
                    std::initializer_list<uint64_t> Numbers) {
    const auto *Literal = dyn_cast<IntegerLiteral>(Operand->IgnoreParenCasts());
    return Literal &&
           llvm::is_contained(Numbers, Literal->getValue().getLimitedValue());
  };
  if (E.getOpcode() == BO_Shl)
    return IsOneOf(E.getRHS(), {1, 2, 3, 4});
  return E.getOpcode() == BO_Mul && (IsOneOf(E.getLHS(), {2, 4, 8, 12, 16}) ||
                                     IsOneOf(E.getRHS(), {2, 4, 8, 12, 16}));
}

static const Term *foldReals(TermPool &Terms, BinaryOperatorKind Operator,
                             double A, double B) {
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
         !(BinaryOperator::isAdditiveOp(Operator) && (IsOdd(A) || IsOdd(B)));
}

Value applyOperator(Interpreter &I, BinaryOperatorKind Operator, const Value &A,
                    const Value &B, QualType T) {
  const bool IsTest =
      BinaryOperator::isComparisonOp(Operator) && Operator != BO_Cmp;
  // An address that is rounded or tagged is no longer known as one.
  if (!IsTest && !BinaryOperator::isAdditiveOp(Operator))
    I.M.untrack(A.T);
  const Term *Result = nullptr;
  if (T->isIntegralOrEnumerationType() || T->isPointerType() ||
      T->isNullPtrType()) {
    // A negative term stands for a huge unsigned number.
    const bool Wrapped = T->isUnsignedIntegerType() &&
                         (A.T->Bounds.High < 0 || B.T->Bounds.High < 0) &&
                         (BinaryOperator::isRelationalOp(Operator) ||
                          Operator == BO_Div || Operator == BO_Rem);
    if (!Wrapped)
      Result = integerOperator(I.Terms, Operator, A.T, B.T);
  } else if (const auto X = A.T->real(), Y = B.T->real(); X && Y) {
    Result = foldReals(I.Terms, Operator, *X, *Y);
  }
  if (!Result && IsTest)
    Result = compare(I.Terms, Operator, I.Terms.opaque(BO_Cmp, {A.T, B.T}),
                     I.Terms.constant(0));
  if (!Result)
    Result = I.Terms.opaque(Operator, {A.T, B.T});
  return {IsTest ? Result : wrap(I, Result, T), scaleOf(I, Operator, A, B),
          nullptr, A.Reads | B.Reads, hasUnit(Operator, A, B)};
}

/// Also pointer arithmetic. The operands have the given types.
static Value combine(Interpreter &I, BinaryOperatorKind Operator,
                     const Value &A, QualType TypeA, const Value &B,
                     QualType TypeB) {
  if (!BinaryOperator::isAdditiveOp(Operator) ||
      (!TypeA->isPointerType() && !TypeB->isPointerType()))
    return applyOperator(I, Operator, A, B, TypeA);
  if (!TypeA->isPointerType())
    return combine(I, Operator, B, TypeB, A, TypeA);
  if (!TypeB->isPointerType())
    return I.offset(A, I.Terms.multiply(B.T, Operator == BO_Add ? 1 : -1),
                    TypeA->getPointeeType());
  const Term *Size = I.sizeOf(TypeA->getPointeeType());
  return {I.Terms.divide(I.Terms.subtract(A.T, B.T),
                         Size ? Size : I.Terms.constant(1))};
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
  if (Real->Kind != TermKind::Opaque || Real->Constant != BO_Div)
    return nullptr;
  const Term *A = integerIn(Terms, Real->operand(0));
  const Term *B = integerIn(Terms, Real->operand(1));
  return A && B
             ? Terms.opaque(FromInteger,
                            {Terms.divide(Terms.add(Terms.add(A, B), -1), B)})
             : nullptr;
}

static Value convert(Interpreter &I, Value V, QualType From, QualType To) {
  if (To->isBooleanType()) {
    V.T = From->isRealFloatingType()
              ? I.Terms.isTrue(I.Terms.opaque(BO_Cmp, {V.T}))
              : I.Terms.isTrue(V.T);
  } else if (From->isRealFloatingType() == To->isRealFloatingType()) {
    const bool Truncates =
        To->isIntegerType() && !V.T->isConstant() &&
        I.Context.getIntWidth(To) <= 16 &&
        I.Context.getTypeSize(From) > I.Context.getTypeSize(To);
    V.T = Truncates ? I.Terms.opaque(BO_Assign, {V.T}) : wrap(I, V.T, To);
  } else if (V.T->isConstant() && To->isRealFloatingType()) {
    V.T = I.Terms.real(static_cast<double>(V.T->Constant));
  } else if (const std::optional<double> Real = V.T->real();
             Real && std::abs(*Real) < 0x1p62) {
    V.T = wrap(I, I.Terms.constant(static_cast<int64_t>(*Real)), To);
  } else if (const Term *Whole = integerIn(I.Terms, V.T);
             Whole && !To->isRealFloatingType()) {
    V.T = Whole;
  } else if (!V.T->is(0)) {
    V.T = I.Terms.opaque(To->isRealFloatingType() ? FromInteger : ToInteger,
                         {V.T});
  }
  return V;
}

static void assign(Interpreter &I, const Value &Address, const Expr *Target,
                   const Value &V) {
  if (Target->refersToBitField()) {
    I.forget(Address, I.Terms.constant(1));
    return;
  }
  const auto *Name = dyn_cast<DeclRefExpr>(Target->IgnoreParens());
  I.christen(
      V, Target->getType(), [&] { return I.spelling(Target); },
      Name && !Name->getDecl()->isDefinedOutsideFunctionOrMethod());
  I.write(Address, I.Layouts[Target->getType()], V, Target);
}

static Value fetch(Interpreter &I, const Value &Address, const Expr *Source) {
  if (Source->refersToBitField())
    return I.unknown(Source->getType());
  return I.read(Address, I.Layouts[Source->getType()], Source);
}

Value evaluateUnary(Interpreter &I, const UnaryOperator &E) {
  const Expr *Operand = E.getSubExpr();
  if (E.getOpcode() == UO_LNot)
    return {I.Terms.negate(I.condition(Operand))};
  const Value V = I.evaluate(Operand);
  const QualType T = Operand->getType();
  const bool IsReal = T->isRealFloatingType();
  if (E.isIncrementDecrementOp()) {
    const Value Old = fetch(I, V, Operand);
    const Value New = combine(I, E.isIncrementOp() ? BO_Add : BO_Sub, Old, T,
                              {IsReal ? I.Terms.real(1) : I.Terms.constant(1)},
                              I.Context.IntTy);
    assign(I, V, Operand, New);
    return E.isGLValue() ? V : E.isPrefix() ? New : Old;
  }
  switch (E.getOpcode()) {
  case UO_Minus:
    return applyOperator(
        I, BO_Sub, {IsReal ? I.Terms.real(0) : I.Terms.constant(0)}, V, T);
  case UO_Not:
    return applyOperator(I, BO_Sub, {I.Terms.constant(-1)}, V, T);
  case UO_Real:
  case UO_Imag:
  case UO_Coawait:
    return E.isGLValue() ? I.unknownAddress() : I.unknown(E.getType());
  default:
    return V;
  }
}

static Value evaluateLogical(Interpreter &I, const BinaryOperator &E) {
  const bool IsAnd = E.getOpcode() == BO_LAnd;
  const Term *Left = I.condition(E.getLHS());
  const Term *GoesOn = IsAnd ? Left : I.Terms.negate(Left);
  const Term *Right = I.Terms.boolean(IsAnd);
  I.M.branch(GoesOn, [&] { Right = I.condition(E.getRHS()); }, [] {});
  return {IsAnd ? I.Terms.both(Left, Right) : I.Terms.either(Left, Right)};
}

static Value evaluateAssignment(Interpreter &I, const BinaryOperator &E) {
  const Expr *Target = E.getLHS();
  const QualType T = Target->getType();
  Value V = I.evaluate(E.getRHS());
  const Value Address = I.evaluate(Target);
  if (isAggregate(T)) {
    I.copy(Address, V, I.sizeOf(T), &I.Layouts[T], Target, nullptr);
    return Address;
  }
  if (const auto *Update = dyn_cast<CompoundAssignOperator>(&E)) {
    const BinaryOperatorKind Operator =
        BinaryOperator::getOpForCompoundAssignment(E.getOpcode());
    const QualType Wide = Update->getComputationLHSType();
    const Value Old = convert(I, fetch(I, Address, Target), T, Wide);
    // Setting or clearing fixed bits gives the same result in any order.
    const bool Commutes =
        (Operator == BO_Or || Operator == BO_And) && V.T->Varies == 0;
    V = convert(I, combine(I, Operator, Old, Wide, V, E.getRHS()->getType()),
                Update->getComputationResultType(), T);
    if (Commutes)
      V.Reads = 0;
  }
  assign(I, Address, Target, V);
  return E.isGLValue() ? Address : V;
}

Value evaluateBinary(Interpreter &I, const BinaryOperator &E) {
  if (E.isLogicalOp())
    return evaluateLogical(I, E);
  if (E.isAssignmentOp())
    return evaluateAssignment(I, E);
  const Value A = I.evaluate(E.getLHS());
  const Value B = I.evaluate(E.getRHS());
  if (E.isCommaOp())
    return B;
  if (E.isPtrMemOp()) {
    I.forget(A, nullptr);
    return I.unknownAddress();
  }
  if (E.getOpcode() == BO_Add && E.getLHS()->getType()->isPointerType())
    I.noteCount(B, E.getType()->getPointeeType(), A, BytesAsElements::Index,
                E.getRHS());
  Value Result = combine(I, E.getOpcode(), A, E.getLHS()->getType(), B,
                         E.getRHS()->getType());
  Result.HasUnit |= scalesByLiteral(E);
  return noteNarrowing(I, Result, E);
}

static Value castAlongBases(Interpreter &I, const CastExpr &E, Value V) {
  const bool IsUp = E.getCastKind() != CK_BaseToDerived;
  const QualType Derived = (IsUp ? E.getSubExpr() : &E)->getType();
  const CXXRecordDecl *Class = Derived->isPointerType()
                                   ? Derived->getPointeeCXXRecordDecl()
                                   : Derived->getAsCXXRecordDecl();
  for (const CXXBaseSpecifier *Base : E.path()) {
    const std::optional<int64_t> Offset = I.Layouts.offsetOf(*Class, *Base);
    if (!Offset)
      return I.unknownAddress();
    if (!V.T->is(0))
      V.T = I.Terms.add(V.T, IsUp ? *Offset : -*Offset);
    Class = Base->getType()->getAsCXXRecordDecl();
  }
  return V;
}

static Value castPointer(Interpreter &I, const CastExpr &E, Value V) {
  const DataType *From = I.Layouts.pointee(E.getSubExpr()->getType());
  const DataType *To = I.Layouts.pointee(E.getType());
  auto IsTyped = [](const DataType *T) {
    return T && T->Kind != DataType::Bytes &&
           !(T->isPointer() && T->Inner->Size == 0 &&
             T->Inner->Kind == DataType::Bytes);
  };
  if (IsTyped(From))
    V.Element = From;
  if (To && (IsTyped(To) || (To->Size != 0 && !IsTyped(From))))
    I.view(V, *To, From);
  return V;
}

Value evaluateCast(Interpreter &I, const CastExpr &E) {
  const Expr *Operand = E.getSubExpr();
  const Value V = I.evaluate(Operand);
  switch (E.getCastKind()) {
  case CK_LValueToRValue:
  case CK_LValueToRValueBitCast:
    return fetch(I, V, Operand);
  case CK_NullToPointer:
    return {I.Terms.constant(0)};
  case CK_BitCast:
  case CK_PointerToIntegral:
  case CK_IntegralToPointer:
    return castPointer(I, E, V);
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
    return castAlongBases(I, E, V);
  case CK_IntegralCast:
  case CK_IntegralToBoolean:
  case CK_PointerToBoolean:
  case CK_FloatingToBoolean:
  case CK_IntegralToFloating:
  case CK_FloatingToIntegral:
    return noteNarrowing(I, convert(I, V, Operand->getType(), E.getType()), E);
  case CK_Dynamic:
    I.forget(V, nullptr);
    return I.unknownAddress();
  default:
    return V;
  }
}

} // namespace gputidy
