#include "Flow/Operators.h"

using namespace clang;

namespace gputidy {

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

Value applyOperator(Interpreter &I, BinaryOperatorKind Operator, const Value &A,
                    const Value &B, QualType T) {
  const bool IsTest =
      BinaryOperator::isComparisonOp(Operator) && Operator != BO_Cmp;
  // An address that is rounded or tagged is no longer known as one.
  if (!IsTest && !BinaryOperator::isAdditiveOp(Operator))
    I.M.untrack(A.T);
  // A negative term stands for a huge unsigned number.
  const bool Wrapped = T->isUnsignedIntegerType() &&
                       (A.T->Bounds.High < 0 || B.T->Bounds.High < 0) &&
                       (BinaryOperator::isRelationalOp(Operator) ||
                        Operator == BO_Div || Operator == BO_Rem);
  Value Result =
      calculate(I.U.Out, Operator, A, B,
                !Wrapped && (T->isIntegralOrEnumerationType() ||
                             T->isPointerType() || T->isNullPtrType()));
  if (!IsTest)
    Result.T = wrap(I, Result.T, T);
  return Result;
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
  } else {
    V.T = To->isRealFloatingType() ? toReal(I.Terms, V.T)
                                   : wrap(I, toInteger(I.Terms, V.T), To);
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
  static constexpr Cause BitField = {Reason::Unsupported, "a bit-field"};
  if (Value Bits; Source->refersToBitField()) {
    I.M.unfollowed(&BitField, Address.T,
                   [&] { Bits = I.unknown(Source->getType()); });
    return Bits;
  }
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
