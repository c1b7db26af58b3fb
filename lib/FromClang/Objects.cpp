// Initializing objects.

#include "FromClang/Body.h"
#include "Model/Limits.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace gputidy {

using Form = ir::Expr;
using Steps = llvm::SmallVector<const ir::Expr *>;

/// A node that acts on the object of type T at Address.
static ir::Expr &onObject(Body &B, Form::Form Is, const ir::Expr &Address,
                          QualType T) {
  ir::Expr &New = B.Make.effect(Is, &Address);
  New.Of = &B.type(T);
  return New;
}

ir::Expr &zero(Body &B, const ir::Expr &Address, QualType T) {
  ir::Expr &New = onObject(B, Form::Zero, Address, T);
  if (const ir::Expr *Bytes = runTimeSize(B, T))
    New.Operands.push_back(Bytes);
  return New;
}

static ir::Expr &copy(Body &B, const ir::Expr &To, const ir::Expr &From,
                      QualType T, const Expr &Source) {
  ir::Expr &New = onObject(B, Form::Copy, To, T);
  New.Operands.push_back(&From);
  New.WrittenSource = &B.spelling(Source);
  return New;
}

ir::Expr &temporary(Body &B, const Expr &E, bool IsExtended) {
  const ir::Variable &Named = B.Make.Into.add(ir::Variable{
      .Is = &B.type(E.getType()), .Loc = locationOf(E.getBeginLoc())});
  ir::Expr &New = B.Make.make(Form::Temporary, *Named.Is,
                              &initialize(B, B.Make.name(Named), E));
  New.Named = &Named;
  return New.set(Form::Extended, IsExtended);
}

ir::Expr &initializeMember(Body &B, const ir::Expr &Address, QualType T,
                           const Expr &E, llvm::StringRef Name) {
  return T->isReferenceType() ? B.Make.store(Address, B.type(T), lower(B, E))
                              : initialize(B, Address, E, Name);
}

/// Accounts for the pointers and references in an element that is not followed.
static void loseAddresses(Body &B, const Expr *Part, Steps &Into) {
  if (const auto *List = dyn_cast_or_null<InitListExpr>(Part))
    for (const Expr *Inner : List->inits())
      loseAddresses(B, Inner, Into);
  else if (Part && (Part->isGLValue() || Part->getType()->isPointerType()) &&
           !isa<StringLiteral>(Part->IgnoreParenImpCasts()))
    Into.push_back(
        &B.Make.effect(Form::Forget, &lower(B, *Part)).set(Form::OnlyItself));
}

static void initializeElements(Body &B, const ir::Expr &Address, QualType T,
                               llvm::ArrayRef<const Expr *> Parts,
                               Steps &Into) {
  const QualType Element = B.Context.getAsArrayType(T)->getElementType();
  if (Parts.size() > MaxElements)
    Into.push_back(&onObject(B, Form::Forget, Address, T).set(Form::OverLimit));
  if (Parts.size() > MaxElements && !Element->isArithmeticType())
    for (const Expr *Part : Parts.drop_front(MaxElements))
      loseAddresses(B, Part, Into);
  for (const auto [Index, Part] :
       llvm::enumerate(Parts.take_front(MaxElements)))
    Into.push_back(&initialize(
        B,
        offset(B, Address, B.Make.integer(static_cast<int64_t>(Index)),
               Element),
        *Part));
}

static ir::Expr &initializeList(Body &B, const ir::Expr &Address, QualType T,
                                llvm::ArrayRef<const Expr *> Parts,
                                const FieldDecl *UnionMember = nullptr) {
  Steps All = {&zero(B, Address, T)};
  const RecordDecl *Record = T->getAsRecordDecl();
  if (!Record) {
    initializeElements(B, Address, T, Parts, All);
    return B.Make.sequence(All);
  }
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (!Parts.empty())
        All.push_back(&initialize(
            B,
            B.Make.member(Address, B.Names.Lowered.offsetOf(*Class, Base),
                          B.type(Base.getType())),
            *Parts.consume_front()));
  for (const FieldDecl *Field : Record->fields()) {
    if (Parts.empty() || Field->isUnnamedBitField() ||
        (Record->isUnion() && Field != UnionMember))
      continue;
    if (const Expr *Part = Parts.consume_front(); Part && !Field->isBitField())
      All.push_back(&initializeMember(B, member(B, Address, *Field),
                                      Field->getType(), *Part));
  }
  return B.Make.sequence(All);
}

static void callConstructor(Body &B, const ir::Expr &Address,
                            const CXXConstructExpr &E, Steps &Into) {
  const QualType T = E.getType();
  const ConstantArrayType *Array = B.Context.getAsConstantArrayType(T);
  const uint64_t Count =
      Array ? B.Context.getConstantArrayElementCount(Array) : 1;
  if (T->isArrayType() && (!Array || Count > MaxElements)) {
    Into.push_back(&onObject(B, Form::Forget, Address, T).set(Form::OverLimit));
    return;
  }
  const QualType Element = B.Context.getBaseElementType(T);
  ir::CallSite Call = describeCall(B, E);
  for (uint64_t Index = 0; Index < Count; ++Index) {
    Call.Self =
        Array ? &offset(B, Address, B.Make.integer(static_cast<int64_t>(Index)),
                        Element)
              : &Address;
    Into.push_back(&makeCall(B, Call));
    if (E.getConstructor()->getParent()->isPolymorphic()) {
      ir::Expr &Class = onObject(B, Form::SetClass, *Call.Self, Element);
      Class.Loc = Call.Loc;
      Class.Range = Call.Range;
      Into.push_back(&Class);
    }
  }
}

static ir::Expr &construct(Body &B, const ir::Expr &Address,
                           const CXXConstructExpr &E) {
  const CXXConstructorDecl &Constructor = *E.getConstructor();
  const QualType T = E.getType();
  // Before C++17 a copy from a temporary is in the tree, but compilers skip it.
  if (const Expr *Source =
          E.isElidable() ? E.getArg(0)->IgnoreImplicit() : nullptr;
      Source && Source->isPRValue() &&
      B.Context.hasSameUnqualifiedType(Source->getType(), T))
    return initialize(B, Address, *Source);
  Steps All;
  if (E.requiresZeroInitialization())
    All.push_back(&zero(B, Address, T));
  if (!Constructor.isTrivial())
    callConstructor(B, Address, E, All);
  else if (E.getNumArgs() == 1 && !Constructor.getParent()->isEmpty())
    All.push_back(&copy(B, Address, lower(B, *E.getArg(0)), T, *E.getArg(0)));
  return B.Make.sequence(All);
}

/// An expression of class or array type whose object is that of another.
static const Expr *forwarded(const Expr &E) {
  if (const Expr *Inner = E.IgnoreParens(); Inner != &E)
    return Inner;
  if (const auto *Cast = dyn_cast<CastExpr>(&E))
    return Cast->getSubExpr()->isPRValue() &&
                   isAggregate(Cast->getSubExpr()->getType())
               ? Cast->getSubExpr()
               : nullptr;
  if (const auto *Bind = dyn_cast<CXXBindTemporaryExpr>(&E))
    return Bind->getSubExpr();
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(&E))
    return Literal->getInitializer();
  if (const auto *List = dyn_cast<InitListExpr>(&E))
    return List->isTransparent() ? List->getInit(0) : nullptr;
  return isa<ConstantExpr, CXXDefaultArgExpr, CXXDefaultInitExpr>(E)
             ? wrapped(E)
             : nullptr;
}

/// A `std::initializer_list` is a pointer to an array, and its length.
static ir::Expr &initializeView(Body &B, const ir::Expr &Address,
                                const Expr &Array) {
  ir::Builder &Make = B.Make;
  const ir::Type &Pointer = *Make.Into.Address;
  const ir::Type &Size = *Make.Into.Size;
  return Make.sequence(
      {&Make.store(Address, Pointer, lower(B, Array)),
       &Make.store(Make.member(Address, Pointer.Layout->Size, Size), Size,
                   Make.integer(B.type(Array.getType()).Count.value_or(0)))});
}

static ir::Expr &initializeObject(Body &B, const ir::Expr &Address,
                                  const Expr &E) {
  ir::Builder &Make = B.Make;
  const QualType T = E.getType();
  if (const Expr *Inner = forwarded(E))
    return initialize(B, Address, *Inner);
  if (const auto *Full = dyn_cast<ExprWithCleanups>(&E)) {
    ir::Expr &Cleanup = Make.effect(
        Form::Cleanup, &initialize(B, Address, *Full->getSubExpr()));
    Cleanup.Loc = locationOf(E.getEndLoc());
    return Cleanup;
  }
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&E))
    return construct(B, Address, *Construct);
  if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(&E))
    return callInherited(B, Address, *Inherited);
  if (const auto *Call = dyn_cast<CallExpr>(&E); Call && E.isPRValue())
    return lowerCall(B, *Call, &Address);
  if (const auto *List = dyn_cast<InitListExpr>(&E))
    return initializeList(B, Address, T, List->inits(),
                          List->getInitializedFieldInUnion());
  if (const auto *Parens = dyn_cast<CXXParenListInitExpr>(&E))
    return initializeList(B, Address, T, Parens->getInitExprs(),
                          Parens->getInitializedFieldInUnion());
  if (const auto *Lambda = dyn_cast<LambdaExpr>(&E))
    return initializeList(
        B, Address, T,
        {Lambda->capture_init_begin(), Lambda->capture_init_end()});
  if (isa<ImplicitValueInitExpr>(E))
    return zero(B, Address, T);
  if (const auto *Select = dyn_cast<ConditionalOperator>(&E))
    return Make.effect(
        Form::Select,
        {&lowerCondition(B, *Select->getCond()),
         &Make.sequence({&initialize(B, Address, *Select->getTrueExpr()),
                         &Make.effect(Form::Void)}),
         &Make.sequence({&initialize(B, Address, *Select->getFalseExpr()),
                         &Make.effect(Form::Void)})});
  if (const auto *Braces = dyn_cast<CXXStdInitializerListExpr>(&E))
    return initializeView(B, Address, *Braces->getSubExpr());
  // An array is copied as a whole, and in C a struct is read from an lvalue.
  const Expr *Source = nullptr;
  if (const auto *Elements = dyn_cast<ArrayInitLoopExpr>(&E))
    Source = Elements->getCommonExpr()->getSourceExpr();
  else if (const auto *Read = dyn_cast<CastExpr>(&E))
    Source = Read->getSubExpr();
  return copy(B, Address, Source ? lower(B, *Source) : lowerInPlace(B, E), T,
              Source ? *Source : E);
}

ir::Expr &initialize(Body &B, const ir::Expr &Address, const Expr &E,
                     llvm::StringRef Name) {
  if (!isAggregate(E.getType())) {
    ir::Expr &Store = B.Make.store(Address, B.type(E.getType()), lower(B, E));
    Store.Text = Name;
    return Store.set(Form::Local,
                     !Name.empty() && Address.Named &&
                         Address.Named->Lives == ir::Variable::Local);
  }
  const llvm::SaveAndRestore Deeper(B.Depth, B.Depth + 1);
  return B.Depth > MaxNesting ? B.Make.effect(Form::TooDeep)
                              : initializeObject(B, Address, E);
}

} // namespace gputidy
