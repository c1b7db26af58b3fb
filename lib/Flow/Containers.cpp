#include "Flow/Containers.h"
#include "Flow/Operators.h"
#include "Flow/Owners.h"
#include "Flow/Sequences.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace gputidy {

using api::Operation;
using api::Shape;

QualType templateArgument(QualType T, unsigned Index) {
  const auto *Instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      T.getNonReferenceType()->getAsCXXRecordDecl());
  if (!Instance || Index >= Instance->getTemplateArgs().size())
    return {};
  const TemplateArgument &Argument = Instance->getTemplateArgs()[Index];
  return Argument.getKind() == TemplateArgument::Type ? Argument.getAsType()
                                                      : QualType();
}

QualType elementOf(QualType T) {
  if (T->isPointerType())
    return T->getPointeeType();
  if (const ArrayType *Array = T->getAsArrayTypeUnsafe())
    return Array->getElementType();
  const api::Class *Row = classOf(T);
  if (!Row || Row->Is == Shape::Nodes)
    return {};
  const QualType First = templateArgument(T, 0);
  // An iterator wraps a pointer type, and an owner of an array names the array.
  return Row->Name.ends_with("iterator") || Row->Name.ends_with("iter") ||
                 First->isIncompleteArrayType()
             ? elementOf(First)
             : First;
}

QualType argumentType(const Invocation &Call, size_t Index) {
  if (const Expr *E = Call.written(Index)) {
    while (isa<ImplicitCastExpr>(E) && E->getType()->isRecordType() &&
           cast<CastExpr>(E)->getSubExpr()->isGLValue())
      E = cast<CastExpr>(E)->getSubExpr();
    return E->getType();
  }
  return Call.Target && Index < Call.Target->getNumParams()
             ? Call.Target->getParamDecl(Index)->getType().getNonReferenceType()
             : QualType();
}

Value scalarArgument(Interpreter &I, const Invocation &Call, size_t Index) {
  const Expr *E = Call.written(Index);
  return E && E->isGLValue() && !E->getType()->isArrayType() &&
                 !E->getType()->isFunctionType()
             ? I.read(Call.Arguments[Index],
                      E->getType()->isRecordType() ? I.Layouts.address()
                                                   : I.Layouts[E->getType()],
                      E)
             : Call.Arguments[Index];
}

std::optional<Value> pointerArgument(Interpreter &I, const Invocation &Call,
                                     size_t Index) {
  const QualType T = argumentType(Call, Index);
  if (T.isNull() || (elementOf(T).isNull() && !T->isNullPtrType()))
    return std::nullopt;
  if (T->isRecordType())
    return I.read(Call.Arguments[Index], I.Layouts.address(), nullptr);
  return scalarArgument(I, Call, Index);
}

Value Handle::pointer() const {
  return I.read(Address, I.Layouts.address(), Use);
}

void Handle::setPointer(const Value &V) const {
  I.write(Address, I.Layouts.address(), {V.T}, nullptr);
}

Value Handle::second() const {
  return I.offset(Address, static_cast<int64_t>(I.Layouts.address().Size));
}

Value Handle::at(const Term *Index) const {
  return I.offset(pointer(), Index, element());
}

Value yieldPointer(Interpreter &I, const Invocation &Call, const Value &V) {
  if (!Call.ResultAddress.T)
    return V;
  I.result(Call);
  if (const api::Class *Row = Call.E ? classOf(Call.E->getType()) : nullptr;
      Row && Row->Is == Shape::Cursor)
    I.write(Call.ResultAddress, I.Layouts.address(), {V.T}, nullptr);
  return Call.ResultAddress;
}

/// The members that give access to the elements, alike in all the classes.
static std::optional<Value> access(const Handle &Self, Operation Does,
                                   const Invocation &Call) {
  Interpreter &I = Self.I;
  switch (Does) {
  case Operation::Begin:
    // `base()` of a standard iterator returns a reference to the pointer.
    if (Call.Target->getReturnType()->isReferenceType())
      return Self.Address;
    [[fallthrough]];
  case Operation::Front:
    return yieldPointer(I, Call, Self.pointer());
  case Operation::Index:
    if (Call.Arguments.size() != 1 || !argumentType(Call, 0)->isIntegerType())
      return std::nullopt;
    return yieldPointer(I, Call, Self.at(scalarArgument(I, Call, 0).T));
  case Operation::IsSet:
    return Value{I.Terms.isTrue(Self.pointer().T)};
  default:
    return std::nullopt;
  }
}

static std::optional<Value> moveCursor(const Handle &Self, Operation Does,
                                       const Invocation &Call) {
  Interpreter &I = Self.I;
  const bool IsStep =
      Does == Operation::Increment || Does == Operation::Decrement;
  if (Does < Operation::Increment || Does > Operation::Minus ||
      (!IsStep &&
       (Call.Arguments.size() != 1 || !argumentType(Call, 0)->isIntegerType())))
    return std::nullopt;
  const bool IsBack = Does == Operation::Decrement ||
                      Does == Operation::Retreat || Does == Operation::Minus;
  const Value Old = Self.pointer();
  const Value New = Self.at(I.Terms.multiply(
      IsStep ? I.Terms.constant(1) : scalarArgument(I, Call, 0).T,
      IsBack ? -1 : 1));
  if (Does == Operation::Plus || Does == Operation::Minus)
    return yieldPointer(I, Call, New);
  Self.setPointer(New);
  return Call.ResultAddress.T ? yieldPointer(I, Call, Old) : Self.Address;
}

static std::optional<Value> callCursor(const Handle &Self,
                                       std::optional<Operation> Does,
                                       const Invocation &Call) {
  if (isa<CXXDestructorDecl>(Call.Target))
    return Self.Address;
  if (!isa<CXXConstructorDecl>(Call.Target) && Does != Operation::Assign)
    return Does ? moveCursor(Self, *Does, Call) : std::nullopt;
  const std::optional<Value> Source = Call.Arguments.empty()
                                          ? Value{Self.I.Terms.constant(0)}
                                          : pointerArgument(Self.I, Call, 0);
  if (!Source)
    return std::nullopt;
  Self.setPointer(*Source);
  return Self.Address;
}

/// Comparisons and differences of iterators, and the casts of Thrust.
static std::optional<Value> callFree(Interpreter &I, const Invocation &Call,
                                     std::optional<Operation> Does) {
  const OverloadedOperatorKind Operator = Call.Target->getOverloadedOperator();
  const bool IsTest =
      llvm::is_contained({OO_EqualEqual, OO_ExclaimEqual, OO_Less, OO_Greater,
                          OO_LessEqual, OO_GreaterEqual},
                         Operator);
  if (Call.Arguments.empty() ||
      (!IsTest && Does != Operation::Wrap && Does != Operation::Plus &&
       Does != Operation::Minus))
    return std::nullopt;
  const QualType T = argumentType(Call, 0);
  const api::Class *Row = classOf(T);
  const std::optional<Value> A = pointerArgument(I, Call, 0);
  if (A && Does == Operation::Wrap)
    return yieldPointer(I, Call, *A);
  if (!A || !Row || Row->Is == Shape::Sequence || Call.Arguments.size() != 2)
    return std::nullopt;
  const std::optional<Value> B = pointerArgument(I, Call, 1);
  if (B && IsTest)
    return applyOperator(I, BinaryOperator::getOverloadedOpcode(Operator), *A,
                         *B, I.Context.VoidPtrTy);
  if (const Term *Size = I.sizeOf(elementOf(T)); B && Size)
    return Value{I.Terms.divide(I.Terms.subtract(A->T, B->T), Size)};
  if (IsTest || !argumentType(Call, 1)->isIntegerType())
    return std::nullopt;
  return yieldPointer(
      I, Call,
      I.offset(*A,
               I.Terms.multiply(scalarArgument(I, Call, 1).T,
                                Does == Operation::Minus ? -1 : 1),
               elementOf(T)));
}

std::optional<Value> callContainer(Interpreter &I, const Invocation &Call) {
  const llvm::StringRef Name = I.U.Program.callee(Call.Target).Name;
  const std::optional<Operation> Does =
      api::findOperation(Name.rsplit("::").second);
  const auto *Method = dyn_cast<CXXMethodDecl>(Call.Target);
  if (!Method || !Call.This.T)
    return callFree(I, Call, Does);

  QualType T = Call.ThisType;
  if (T.isNull() || !classOf(T))
    T = I.Context.getCanonicalTagType(Method->getParent());
  const api::Class *Row = classOf(T);
  if (!Row || Row->Is == Shape::Nodes || elementOf(T).isNull())
    return std::nullopt;
  const auto *Member = dyn_cast_or_null<CXXMemberCallExpr>(Call.E);
  const Handle Self = {I, Call.This, T, *Row,
                       Member ? Member->getImplicitObjectArgument() : Call.E};
  if (Row->Is == Shape::Sequence &&
      (Does == Operation::Begin || Does == Operation::Index))
    identifyElements(Self, Call);
  if (Does)
    if (const std::optional<Value> Result = access(Self, *Does, Call))
      return Result;
  switch (Row->Is) {
  case Shape::Cursor:
    return callCursor(Self, Does, Call);
  case Shape::UniqueOwner:
  case Shape::SharedOwner:
    return callOwner(Self, Does, Call);
  default:
    return callSequence(Self, Does, Call);
  }
}

} // namespace gputidy
