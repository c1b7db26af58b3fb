#include "Device/Spelling.h"
#include "Flow/Interpreter.h"
#include "Flow/Operators.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace gputidy {

Interpreter::Interpreter(Unit &U, bool IsMain)
    : Execution(U.Out, U.Options, ++U.EntryPoints), U(U), Context(U.Context),
      Layouts(U.Layouts), IsMain(IsMain) {
  M.MembersMayBeManaged = U.Program.allocatesManagedMemory();
}

Site Interpreter::site(SourceLocation Loc, SourceRange Range) const {
  return Top->ChargedTo.value_or(Site{Loc, Range, M.Stack});
}

Site Interpreter::site(const Stmt *S) const {
  return site(S->getBeginLoc(), S->getSourceRange());
}

llvm::StringRef Interpreter::spelling(const Expr *E) {
  if (Top->ChargedTo)
    return "";
  const auto [Entry, IsNew] = U.Spellings.try_emplace(E);
  if (IsNew)
    Entry->second = U.Out.text(spell(*E->IgnoreParenCasts(), Context));
  return Entry->second;
}

Value Interpreter::unknown(QualType T, Variance Varies) {
  Traits Known = {{}, Varies | M.Foreign};
  if (T->isBooleanType())
    Known.Bounds = {0, 1};
  else if (T->isUnsignedIntegerType())
    Known.Bounds = Interval::atLeast(0);
  else if (T->isPointerType() || T->isReferenceType() || isAggregate(T))
    Known.Points = Pointing::Unknown;
  return {Terms.symbol(Known)};
}

Value Interpreter::unknownAddress() { return unknown(Context.VoidPtrTy); }

Value Interpreter::offset(const Value &Address, std::optional<int64_t> Bytes) {
  return Bytes ? Value{Terms.add(Address.T, *Bytes)} : unknownAddress();
}

Value Interpreter::offset(const Value &Address, const Term *Index,
                          QualType Element) {
  const Term *Size =
      Element->isVoidType() ? Terms.constant(1) : sizeOf(Element);
  if (!Size)
    Size = Terms.opaque(reinterpret_cast<intptr_t>(&Layouts[Element]), {},
                        {Interval::atLeast(1)});
  return {Terms.add(Address.T, Terms.multiply(Index, Size)), nullptr, nullptr,
          Address.Reads};
}

const Term *Interpreter::sizeOf(QualType T) {
  if (const uint64_t Size = Layouts[T].Size)
    return Terms.constant(static_cast<int64_t>(Size));
  const ArrayType *Array = Context.getAsArrayType(T);
  const Term *Element = Array ? sizeOf(Array->getElementType()) : nullptr;
  if (!Element)
    return nullptr;
  if (const auto *Fixed = dyn_cast<ConstantArrayType>(Array))
    return Terms.multiply(Element, Fixed->getSExtSize());
  const auto *Vla = dyn_cast<VariableArrayType>(Array);
  if (!Vla || !Vla->getSizeExpr())
    return nullptr;
  const Term *Bound = VlaBounds.lookup(Vla->getSizeExpr());
  return Terms.multiply(Element,
                        Bound ? Bound : evaluate(Vla->getSizeExpr()).T);
}

const Term *Interpreter::condition(const Expr *E) {
  const Term *V = evaluate(E).T;
  return branchOn(Terms.isTrue(
      E->getType()->isRealFloatingType() ? Terms.opaque(BO_Cmp, {V}) : V));
}

Value Interpreter::member(const MemberExpr &E) {
  const Value Base = evaluate(E.getBase());
  const auto *Member = dyn_cast<FieldDecl>(E.getMemberDecl());
  if (!Member)
    return addressOf(*E.getMemberDecl(), &E);
  const Value Address = offset(Base, Layouts.offsetOf(*Member));
  if (Member->getType()->isPointerType() &&
      isa<CXXThisExpr>(E.getBase()->IgnoreParenImpCasts()))
    HomeAt[Address.T] = Member;
  if (Member->getType()->isReferenceType())
    return read(Address, Layouts.address(), &E);
  // In C, a member of a returned struct is not an lvalue.
  return E.isPRValue() && !isAggregate(E.getType())
             ? read(Address, Layouts[E.getType()], nullptr)
             : Address;
}

Value Interpreter::evaluate(const Expr *E) {
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (!step())
    return unknownAddress();
  if (E->isPRValue() && E->getType()->isRecordType() &&
      !isa<ExprWithCleanups>(E))
    return temporary(E);
  return visit(E);
}

static Value evaluateSelection(Interpreter &I,
                               const AbstractConditionalOperator &E) {
  if (const auto *Elvis = dyn_cast<BinaryConditionalOperator>(&E)) {
    const Value Common = I.evaluate(Elvis->getCommon());
    I.Top->Bound[Elvis->getOpaqueValue()] = Common;
  }
  Value Then = {I.Terms.undefined()};
  Value Else = Then;
  const Term *Gate = I.M.branch(
      I.condition(E.getCond()), [&] { Then = I.evaluate(E.getTrueExpr()); },
      [&] { Else = I.evaluate(E.getFalseExpr()); });
  return choose(I.Terms, Gate, Then, Else);
}

static Value evaluateBlock(Interpreter &I, const StmtExpr &E) {
  Value Result = I.unknown(E.getType());
  I.inScope(E.getRParenLoc(), [&] {
    for (const Stmt *S : E.getSubStmt()->body()) {
      if (const auto *Last = dyn_cast<Expr>(S);
          Last && S == E.getSubStmt()->body_back())
        Result = I.evaluate(Last);
      else
        I.execute(S);
    }
  });
  return Result;
}

/// An expression that only passes on the value of another.
static const Expr *wrapped(const Expr *E) {
  if (const Expr *Inner = E->IgnoreParens(); Inner != E)
    return Inner;
  if (const auto *Constant = dyn_cast<ConstantExpr>(E))
    return Constant->getSubExpr();
  if (const auto *Argument = dyn_cast<CXXDefaultArgExpr>(E))
    return Argument->getExpr();
  if (const auto *Member = dyn_cast<CXXDefaultInitExpr>(E))
    return Member->getExpr();
  if (const auto *Parameter = dyn_cast<SubstNonTypeTemplateParmExpr>(E))
    return Parameter->getReplacement();
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(E))
    return Rewritten->getSemanticForm();
  if (const auto *Property = dyn_cast<PseudoObjectExpr>(E))
    return Property->getResultExpr();
  if (const auto *List = dyn_cast<InitListExpr>(E);
      List && List->getNumInits() == 1 &&
      (List->isGLValue() || !isAggregate(List->getType())))
    return List->getInit(0);
  return nullptr;
}

static Value unsupported(Interpreter &I, const Expr &E) {
  static constexpr Cause Unknown = {Reason::Unsupported,
                                    "a kind of expression"};
  if (const auto *Atomic = dyn_cast<AtomicExpr>(&E)) {
    I.forget(I.evaluate(Atomic->getPtr()), I.sizeOf(Atomic->getValueType()));
    I.poll();
  }
  Value Result;
  I.M.unfollowed(&Unknown, {}, [&] {
    Result = E.isGLValue() ? I.unknownAddress() : I.unknown(E.getType());
  });
  return Result;
}

Value Interpreter::visit(const Expr *E) {
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return evaluateCast(*this, *Cast);
  if (const auto *Name = dyn_cast<DeclRefExpr>(E); Name && Name->isGLValue())
    return addressOf(*Name->getDecl(), E);
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return evaluateBinary(*this, *Binary);
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return evaluateUnary(*this, *Unary);
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return member(*Member);
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return call(*Call, {});
  if (const auto *Literal = dyn_cast<IntegerLiteral>(E);
      Literal && Literal->getValue().isIntN(63))
    return {Terms.constant(
        static_cast<int64_t>(Literal->getValue().getZExtValue()))};
  if (const Expr *Inner = wrapped(E))
    return evaluate(Inner);

  switch (E->getStmtClass()) {
  case Stmt::ArraySubscriptExprClass: {
    const auto *Element = cast<ArraySubscriptExpr>(E);
    const Value Base = evaluate(Element->getBase());
    const Value Index = evaluate(Element->getIdx());
    noteCount(Index, E->getType(), Base, BytesAsElements::Index,
              Element->getIdx());
    Value Address = offset(Base, Index.T, E->getType());
    return E->isGLValue() ? Address : unknown(E->getType());
  }
  case Stmt::DeclRefExprClass:
    if (const auto *Function =
            dyn_cast<FunctionDecl>(cast<DeclRefExpr>(E)->getDecl()))
      return addressOf(*Function, E);
    break;
  case Stmt::FloatingLiteralClass:
    return {
        Terms.real(cast<FloatingLiteral>(E)->getValueAsApproximateDouble())};
  case Stmt::UnaryExprOrTypeTraitExprClass:
    if (const auto *Size = cast<UnaryExprOrTypeTraitExpr>(E);
        Size->getKind() == UETT_SizeOf)
      return evaluateSizeOf(*this, *Size);
    break;
  case Stmt::ConditionalOperatorClass:
  case Stmt::BinaryConditionalOperatorClass:
    return evaluateSelection(*this, *cast<AbstractConditionalOperator>(E));
  case Stmt::CXXThisExprClass:
    return captured(nullptr, E);
  case Stmt::ExprWithCleanupsClass:
    return fullExpression(
        E, [&] { return evaluate(cast<FullExpr>(E)->getSubExpr()); });
  case Stmt::MaterializeTemporaryExprClass: {
    const auto *Temporary = cast<MaterializeTemporaryExpr>(E);
    return temporary(Temporary->getSubExpr(),
                     Temporary->getExtendingDecl() != nullptr);
  }
  case Stmt::CompoundLiteralExprClass:
    return E->isGLValue()
               ? temporary(cast<CompoundLiteralExpr>(E)->getInitializer(), true)
               : evaluate(cast<CompoundLiteralExpr>(E)->getInitializer());
  case Stmt::CXXNewExprClass:
    return newObject(*cast<CXXNewExpr>(E));
  case Stmt::CXXDeleteExprClass: {
    const auto *Delete = cast<CXXDeleteExpr>(E);
    deleteObject(evaluate(Delete->getArgument()), Delete->getDestroyedType(),
                 Delete->isArrayForm(), Delete, site(E));
    return {Terms.undefined()};
  }
  case Stmt::StmtExprClass:
    return evaluateBlock(*this, *cast<StmtExpr>(E));
  case Stmt::OpaqueValueExprClass:
    if (const Value V = Top->Bound.lookup(cast<OpaqueValueExpr>(E)); V.T)
      return V;
    return unknownAddress();
  case Stmt::CXXThrowExprClass:
    M.Now.Alive = false;
    return {Terms.undefined()};
  case Stmt::CXXNullPtrLiteralExprClass:
  case Stmt::GNUNullExprClass:
  case Stmt::ImplicitValueInitExprClass:
  case Stmt::CXXScalarValueInitExprClass:
  case Stmt::InitListExprClass:
    if (E->children().empty())
      return {Terms.constant(0)};
    break;
  case Stmt::CXXTypeidExprClass:
    if (const auto *Id = cast<CXXTypeidExpr>(E); !Id->isPotentiallyEvaluated())
      return {Terms.constant(reinterpret_cast<intptr_t>(
          &Layouts[Id->isTypeOperand() ? Id->getTypeOperand(Context)
                                       : Id->getExprOperand()->getType()]))};
    break;
  case Stmt::StringLiteralClass:
  case Stmt::PredefinedExprClass:
    return {Terms.opaque(BO_PtrMemD, {Terms.constant(E->getID(Context))},
                         {Interval::atLeast(1)})};
  default:
    break;
  }

  Expr::EvalResult Constant;
  if (E->isPRValue() && !E->isValueDependent() &&
      E->EvaluateAsInt(Constant, Context))
    if (const llvm::APSInt &Number = Constant.Val.getInt();
        Number.getBitWidth() <= 64)
      return {Terms.constant(
          Number.isSigned() ? Number.getSExtValue()
                            : static_cast<int64_t>(Number.getZExtValue()))};
  return unsupported(*this, *E);
}

} // namespace gputidy
