// Constructing and destroying objects.

#include "Flow/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace gputidy {

void Interpreter::initialize(const Value &Address, QualType T, const Expr *E) {
  if (T->isReferenceType())
    write(Address, Layouts[T], evaluate(E), nullptr);
  else
    initialize(Address, E);
}

void Interpreter::initializeList(const Value &Address, QualType T,
                                 llvm::ArrayRef<const Expr *> Parts,
                                 const FieldDecl *UnionMember) {
  if (const Place At = M.locate(Address.T))
    M.zero(At, sizeOf(T));
  if (const ArrayType *Array = Context.getAsArrayType(T)) {
    const QualType Element = Array->getElementType();
    if (Parts.size() > MaxElements)
      M.unfollowed(&TooManyElements, {}, [&] { forget(Address, sizeOf(T)); });
    if (Parts.size() > MaxElements && Element->isPointerType())
      for (const Expr *Part : Parts.drop_front(MaxElements))
        M.untrack(evaluate(Part).T);
    for (const auto [Index, Part] :
         llvm::enumerate(Parts.take_front(MaxElements)))
      initialize(
          offset(Address, Terms.constant(static_cast<int64_t>(Index)), Element),
          Part);
    return;
  }
  const RecordDecl *Record = T->getAsRecordDecl();
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (!Parts.empty())
        initialize(offset(Address, Layouts.offsetOf(*Class, Base)),
                   Parts.consume_front());
  for (const FieldDecl *Member : Record->fields()) {
    if (Parts.empty() || Member->isUnnamedBitField() ||
        (Record->isUnion() && Member != UnionMember))
      continue;
    const Expr *Part = Parts.consume_front();
    if (Part && !Member->isBitField())
      initialize(offset(Address, Layouts.offsetOf(*Member)), Member->getType(),
                 Part);
  }
}

void Interpreter::construct(const Value &Address, const CXXConstructExpr &E) {
  const CXXConstructorDecl *Constructor = E.getConstructor();
  const QualType T = E.getType();
  // Before C++17 a copy from a temporary is in the tree, but compilers skip it.
  if (const Expr *Source =
          E.isElidable() ? E.getArg(0)->IgnoreImplicit() : nullptr;
      Source && Source->isPRValue() &&
      Context.hasSameUnqualifiedType(Source->getType(), T)) {
    initialize(Address, Source);
    return;
  }
  if (const Place At = M.locate(Address.T);
      At && E.requiresZeroInitialization())
    M.zero(At, sizeOf(T));
  if (Constructor->isTrivial()) {
    if (E.getNumArgs() == 1 && !Constructor->getParent()->isEmpty())
      copy(Address, evaluate(E.getArg(0)), sizeOf(T), &Layouts[T], nullptr,
           E.getArg(0));
    return;
  }

  Invocation Call = {&E, Constructor, Address, Context.getBaseElementType(T)};
  Call.Written = {E.getArgs(), E.getNumArgs()};
  Call.At = site(E.getLocation(), E.getSourceRange());
  const ConstantArrayType *Array = Context.getAsConstantArrayType(T);
  const uint64_t Count =
      Array ? Context.getConstantArrayElementCount(Array) : 1;
  if (T->isArrayType() && (!Array || Count > MaxElements)) {
    M.unfollowed(&TooManyElements, {}, [&] { forget(Address, sizeOf(T)); });
    return;
  }
  for (uint64_t Index = 0; Index < Count; ++Index) {
    Call.This = offset(Address, Terms.constant(static_cast<int64_t>(Index)),
                       Call.ThisType);
    Call.Arguments = arguments(Call.Written);
    call(Call);
    if (Constructor->getParent()->isPolymorphic()) {
      DynamicTypes[Call.This.T] = Constructor->getParent();
      HostVtables[Call.This.T] = Device ? Site() : Call.At;
    }
  }
}

/// An expression of class or array type whose object is that of another.
static const Expr *forwarded(const Expr *E) {
  if (const Expr *Inner = E->IgnoreParens(); Inner != E)
    return Inner;
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return Cast->getSubExpr()->isPRValue() &&
                   isAggregate(Cast->getSubExpr()->getType())
               ? Cast->getSubExpr()
               : nullptr;
  if (const auto *Bind = dyn_cast<CXXBindTemporaryExpr>(E))
    return Bind->getSubExpr();
  if (const auto *Constant = dyn_cast<ConstantExpr>(E))
    return Constant->getSubExpr();
  if (const auto *Argument = dyn_cast<CXXDefaultArgExpr>(E))
    return Argument->getExpr();
  if (const auto *Member = dyn_cast<CXXDefaultInitExpr>(E))
    return Member->getExpr();
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(E))
    return Literal->getInitializer();
  if (const auto *List = dyn_cast<InitListExpr>(E);
      List && List->isTransparent())
    return List->getInit(0);
  return nullptr;
}

void Interpreter::initialize(const Value &Address, const Expr *E) {
  const QualType T = E->getType();
  if (!isAggregate(T)) {
    write(Address, Layouts[T], evaluate(E), nullptr);
    return;
  }
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (!step())
    return;
  if (const Expr *Inner = forwarded(E)) {
    initialize(Address, Inner);
  } else if (const auto *Full = dyn_cast<ExprWithCleanups>(E)) {
    fullExpression(E, [&] {
      initialize(Address, Full->getSubExpr());
      return Address;
    });
  } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(E)) {
    construct(Address, *Construct);
  } else if (const auto *Call = dyn_cast<CallExpr>(E); Call && E->isPRValue()) {
    call(*Call, Address);
  } else if (const auto *List = dyn_cast<InitListExpr>(E)) {
    initializeList(Address, T, List->inits(),
                   List->getInitializedFieldInUnion());
  } else if (const auto *Parens = dyn_cast<CXXParenListInitExpr>(E)) {
    initializeList(Address, T, Parens->getInitExprs(),
                   Parens->getInitializedFieldInUnion());
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(E)) {
    initializeList(Address, T,
                   {Lambda->capture_init_begin(), Lambda->capture_init_end()},
                   nullptr);
  } else if (const auto *Select = dyn_cast<ConditionalOperator>(E)) {
    M.branch(
        condition(Select->getCond()),
        [&] { initialize(Address, Select->getTrueExpr()); },
        [&] { initialize(Address, Select->getFalseExpr()); });
  } else if (const auto *Elements = dyn_cast<ArrayInitLoopExpr>(E)) {
    const Expr *Source = Elements->getCommonExpr()->getSourceExpr();
    copy(Address, evaluate(Source), sizeOf(T), nullptr, nullptr, Source);
  } else if (const auto *Braces = dyn_cast<CXXStdInitializerListExpr>(E)) {
    M.forEachPlace(evaluate(Braces->getSubExpr()).T,
                   [&](Place At) { M.untrackHeld(*At.In); });
    forget(Address, sizeOf(T));
  } else if (isa<ImplicitValueInitExpr>(E)) {
    initializeList(Address, T, {}, nullptr);
  } else {
    // C reads a whole struct from an lvalue.
    const auto *Read = dyn_cast<CastExpr>(E);
    const Expr *Source = Read ? Read->getSubExpr() : E;
    copy(Address, Read ? evaluate(Source) : visit(E), sizeOf(T), &Layouts[T],
         nullptr, Source);
  }
}

void Interpreter::constructMembers(const CXXConstructorDecl &Constructor) {
  const CXXRecordDecl &Class = *Constructor.getParent();
  for (const CXXCtorInitializer *Part : Constructor.inits()) {
    Value Address = Top->This;
    QualType T = Part->getInit()->getType();
    if (const FieldDecl *Member = Part->getMember()) {
      if (Member->isBitField())
        continue;
      Address = offset(Address, Layouts.offsetOf(*Member));
      T = Member->getType();
      if (T->isPointerType())
        HomeAt[Address.T] = Member;
    } else if (!Part->isDelegatingInitializer()) {
      const auto *Base = llvm::find_if(Class.bases(), [&](const auto &B) {
        return Part->isBaseInitializer() &&
               Context.hasSameUnqualifiedType(
                   B.getType(), QualType(Part->getBaseClass(), 0));
      });
      Address = Base == Class.bases_end()
                    ? unknownAddress()
                    : offset(Address, Layouts.offsetOf(Class, *Base));
    }
    initialize(Address, T, Part->getInit());
    if (const FieldDecl *Member = Part->getMember();
        Member && T->isPointerType())
      christen(read(Address, Layouts[T], nullptr), T,
               [&] { return Member->getName(); });
  }
}

void Interpreter::destroyMembers(const CXXDestructorDecl &Destructor) {
  const CXXRecordDecl &Class = *Destructor.getParent();
  if (Class.isUnion())
    return;
  const Site At = site(Destructor.getBody()->getEndLoc());
  const llvm::SmallVector<const FieldDecl *> Members(Class.fields());
  for (const FieldDecl *Member : llvm::reverse(Members))
    destroy(offset(Top->This, Layouts.offsetOf(*Member)), Member->getType(),
            At);
  for (const CXXBaseSpecifier &Base : llvm::reverse(Class.bases()))
    destroy(offset(Top->This, Layouts.offsetOf(Class, Base)), Base.getType(),
            At);
}

void Interpreter::destroy(const Value &Address, QualType T, const Site &At) {
  if (T.isDestructedType() != QualType::DK_cxx_destructor || !step())
    return;
  if (const ArrayType *Array = Context.getAsArrayType(T)) {
    const auto *Fixed = dyn_cast<ConstantArrayType>(Array);
    if (Fixed && Fixed->getZExtSize() <= MaxElements)
      for (int64_t Index = Fixed->getSExtSize(); Index-- > 0;)
        destroy(offset(Address, Terms.constant(Index), Array->getElementType()),
                Array->getElementType(), At);
    return;
  }
  Invocation Call = {nullptr, T->getAsCXXRecordDecl()->getDestructor(), Address,
                     T};
  Call.At = At;
  if (Call.Target)
    call(Call);
}

void Interpreter::copyVtable(const Value &To, const Value &From) {
  const CXXRecordDecl *Class = DynamicTypes.lookup(From.T);
  const Site Constructed = HostVtables.lookup(From.T);
  if (Class && Constructed.Loc.isValid()) {
    DynamicTypes[To.T] = Class;
    HostVtables[To.T] = Constructed;
  }
}

} // namespace gputidy
