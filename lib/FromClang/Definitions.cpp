#include "FromClang/Definitions.h"
#include "FromClang/Body.h"
#include "FromClang/Side.h"

using namespace clang;

namespace gputidy {

using ir::Builder;

static const ir::Expr &baseOf(Body &B, const CXXRecordDecl &Class,
                              const CXXBaseSpecifier &Base) {
  return B.Make.member(B.self(), B.Names.Lowered.offsetOf(Class, Base),
                       B.type(Base.getType()));
}

/// The object that an initializer of a constructor is for.
static const ir::Expr &targetOf(Body &B, const CXXRecordDecl &Class,
                                const CXXCtorInitializer &Part) {
  if (const FieldDecl *Field = Part.getMember())
    return member(B, B.self(), *Field);
  if (Part.isDelegatingInitializer())
    return B.self();
  for (const CXXBaseSpecifier &Base : Class.bases())
    if (Part.isBaseInitializer() &&
        B.Context.hasSameUnqualifiedType(Base.getType(),
                                         QualType(Part.getBaseClass(), 0)))
      return baseOf(B, Class, Base);
  return B.Make.unknownAddress();
}

static void constructMembers(Body &B, const CXXConstructorDecl &Constructor) {
  for (const CXXCtorInitializer *Part : Constructor.inits()) {
    const FieldDecl *Field = Part->getMember();
    if (Field && Field->isBitField())
      continue;
    const QualType T = Field ? Field->getType() : Part->getInit()->getType();
    const llvm::StringRef Name =
        Field && T->isPointerType() ? B.Names.variable(*Field).Name : "";
    B.Result.Code.push_back(Builder::evaluate(
        initializeMember(B, targetOf(B, *Constructor.getParent(), *Part), T,
                         *Part->getInit(), Name),
        {}));
  }
}

static void destroyMembers(Body &B, const CXXRecordDecl &Class) {
  auto Destroy = [&](const ir::Expr &Address, QualType T) {
    ir::Expr &Step = B.Make.effect(ir::Expr::Destroy, &Address);
    Step.Of = &B.type(T);
    Step.Loc = B.Result.End;
    if (Step.Of->NeedsDestructor)
      B.Result.Finally.push_back(Builder::evaluate(Step, {}));
  };
  const llvm::SmallVector<const FieldDecl *> Fields(Class.fields());
  for (const FieldDecl *Field : llvm::reverse(Fields))
    Destroy(member(B, B.self(), *Field), Field->getType());
  for (const CXXBaseSpecifier &Base : llvm::reverse(Class.bases()))
    Destroy(baseOf(B, Class, Base), Base.getType());
}

ir::Definition lowerDefinition(Symbols &Names, const FunctionDecl &F) {
  Body B(Names, &F);
  B.Result.End = locationOf(F.getBody()->getEndLoc());
  B.Result.IsNotForHost = isBodyForOtherSide(F, /*OnDevice=*/false);
  B.Result.IsNotForDevice = isBodyForOtherSide(F, /*OnDevice=*/true);
  if (F.getReturnType()->isRecordType())
    B.Result.Result =
        &B.Make.Into.add(ir::Variable{.Lives = ir::Variable::Hidden,
                                      .Name = "result",
                                      .Is = &B.type(F.getReturnType())});
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&F))
    constructMembers(B, *Constructor);
  lower(B, F.getBody(), B.Result.Code);
  if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(&F);
      Destructor && !Destructor->getParent()->isUnion())
    destroyMembers(B, *Destructor->getParent());
  return std::move(B.Result);
}

ir::Definition lowerStartup(Symbols &Names) {
  Body B(Names, nullptr);
  for (const VarDecl *Global : Names.Code.globals()) {
    const Expr *Initial = Global->getInit();
    const QualType T = Global->getType();
    if (!Initial || T->isReferenceType() || Initial->isValueDependent() ||
        (Global->hasConstantInitialization() && !T.isDestructedType()) ||
        (T.isConstant(B.Context) && !isAggregate(T)))
      continue;
    const ir::Variable &Named = Names.variable(*Global);
    B.Result.Code.push_back(
        Builder::evaluate(initialize(B, B.Make.name(Named), *Initial,
                                     T->isPointerType() ? Named.Name : ""),
                          {}));
  }
  return std::move(B.Result);
}

} // namespace gputidy
