#include "FromClang/Symbols.h"
#include "FromClang/Body.h"
#include "FromClang/Constants.h"
#include "FromClang/Side.h"
#include "clang/AST/ASTLambda.h"

using namespace clang;

namespace gputidy {

Symbols::Symbols(ASTContext &Context, const Settings &Options,
                 llvm::ArrayRef<SourceLocation> Errors, ir::Program &Into)
    : Context(Context), Options(Options), Make(Into),
      Code(Context, Options, Into, Errors) {
  Into.Address = &Lowered[Context.VoidPtrTy];
  Into.Size = &Lowered[Context.getSizeType()];
  Into.Int = &Lowered[Context.IntTy];
  Into.Nothing = &Lowered[Context.VoidTy];
}

/// A lambda in device code needs no `__device__` of its own.
static bool isLambdaOfDevice(const FunctionDecl &F) {
  const auto *Outer = isLambdaCallOperator(&F)
                          ? dyn_cast<FunctionDecl>(F.getParent()->getParent())
                          : nullptr;
  return Outer &&
         (isKernel(*Outer) || isCudaDevice(*Outer) || isLambdaOfDevice(*Outer));
}

static ir::Function::Role roleOf(const FunctionDecl &F) {
  if (isa<CXXConstructorDecl>(F))
    return ir::Function::Constructor;
  if (isa<CXXDestructorDecl>(F))
    return ir::Function::Destructor;
  if (isLambdaCallOperator(&F))
    return ir::Function::Lambda;
  return isa<CXXMethodDecl>(F) ? ir::Function::Method : ir::Function::Free;
}

ir::Function &Symbols::entry(const FunctionDecl &Given) {
  ir::Function *&Known = Functions[Given.getCanonicalDecl()];
  if (Known)
    return *Known;
  ir::Program &Into = Make.Into;
  ir::Function &New = *(Known = &Into.add(ir::Function{}));
  const Callee &Target = Code.callee(&Given);
  const FunctionDecl &F = Target.Body ? *Target.Body : Given;
  Declarations[&New] = &F;
  New.Name = Into.text(Target.Name);
  New.DisplayName = Into.text(Target.DisplayName);
  New.Loc = locationOf(F.getLocation());
  New.Number = Into.newNumber();
  New.From = Target.IsThirdParty ? ir::Function::ThirdParty
             : Target.IsLibrary  ? ir::Function::Library
                                 : ir::Function::User;
  New.Is = roleOf(F);
  New.Row = Target.Row;
  New.Performs = Target.Performs;
  New.Details = Target.Details;
  New.HasBody = Target.Body != nullptr;
  New.IsMain = F.isMain();
  New.IsKernel = isKernel(F);
  New.IsInstance = F.isTemplateInstantiation();
  New.IsForDevice = New.IsKernel || isCudaDevice(F) || isLambdaOfDevice(F);
  New.IsForHost = !isCudaDeviceOnly(F);
  New.IsDeclareTarget = isDeclareTarget(F);
  New.IsRoutine = New.IsDeclareTarget || isAccRoutine(F);
  New.IsReplacedOnDevice = isBoundRoutine(*F.getMostRecentDecl());
  New.IsImplicit = F.isImplicit();
  New.IsPlacement = F.isReservedGlobalPlacementOperator();
  New.IsExternC = F.isExternC();
  New.NeverReturns = F.isNoReturn();
  const FunctionOutline &Own = Code.of(Target.Body);
  New.IsBroken = Own.IsBroken;
  New.HasCalls = !Own.Calls.empty();
  New.UsesGpu = Own.UsesGpu;
  New.Weight = Own.Weight;
  if (Links && !New.isLibrary())
    Links->describe(F, New);
  return New;
}

static void addOverridden(const CXXMethodDecl &Method, Symbols &Names,
                          ir::Function &Into) {
  for (const CXXMethodDecl *Base : Method.overridden_methods()) {
    Into.Overrides.push_back(Names.function(Base));
    addOverridden(*Base, Names, Into);
  }
}

const ir::Function *Symbols::function(const FunctionDecl *Given) {
  if (!Given)
    return nullptr;
  ir::Function &New = entry(*Given);
  if (New.Result)
    return &New;
  const FunctionDecl &F = *declarationOf(New);
  // Its types may lead back to it.
  New.Result = Make.Into.Nothing;
  New.Result = &Lowered[F.getReturnType()];
  for (const ParmVarDecl *Parameter : F.parameters())
    New.Parameters.push_back(&variable(*Parameter));
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&F)) {
    const auto *Constructor = dyn_cast<CXXConstructorDecl>(Method);
    New.Self = &Lowered[Method->isImplicitObjectMemberFunction()
                            ? Method->getFunctionObjectParameterType()
                            : Context.getCanonicalTagType(Method->getParent())];
    New.Moves = Constructor ? Constructor->isMoveConstructor()
                            : Method->isMoveAssignmentOperator();
    New.IsVirtual = Method->isVirtual() && !Method->isPureVirtual();
    addOverridden(*Method, *this, New);
  }
  if (New.isLibrary())
    New.Does = api::findOperation(New.Name.rsplit("::").second);
  if (const OverloadedOperatorKind Kind = F.getOverloadedOperator();
      llvm::is_contained({OO_EqualEqual, OO_ExclaimEqual, OO_Less, OO_Greater,
                          OO_LessEqual, OO_GreaterEqual},
                         Kind))
    New.Compares = operatorOf(BinaryOperator::getOverloadedOpcode(Kind));
  return &New;
}

/// Whether a global has a value from the start that is followed. Initializers
/// with effects run before `main`.
static bool hasStartValue(const VarDecl &Global, const ir::Variable &Lowered,
                          bool IsDefined) {
  const ASTContext &Context = Global.getASTContext();
  const Expr *Initial = Global.getAnyInitializer();
  if (Lowered.Where == Space::Shared || Lowered.Is->isReference() ||
      Global.isInvalidDecl() || (!Lowered.IsFixed && !IsDefined))
    return false;
  if (!Initial)
    return IsDefined && !hasLostValue(Global);
  return !Initial->isValueDependent() && !Initial->containsErrors() &&
         !Global.getType().isDestructedType() &&
         (!Global.isStaticLocal() || Global.hasConstantInitialization() ||
          Initial->isEvaluatable(Context)) &&
         (isa<CXXConstructExpr>(Initial) || Lowered.IsFixed ||
          !Initial->HasSideEffects(Context));
}

/// As `int n = 1024` and `dim3 grid(4, 4)` do. A zero or a one waits for a
/// value from elsewhere.
static bool givesSize(const VarDecl &Global) {
  const Expr *Initial = Global.getInit();
  const QualType T = Global.getType();
  if (!Initial || Initial->isValueDependent() || T.isVolatileQualified())
    return false;
  if (const auto *Built = dyn_cast<CXXConstructExpr>(Initial->IgnoreImplicit()))
    return Built->getConstructor()->getParent()->getName() == "dim3" &&
           Built->getNumArgs() > 0 && !Built->getArg(0)->isDefaultArgument();
  Expr::EvalResult Result;
  return T->isIntegerType() && !T->isEnumeralType() &&
         Initial->EvaluateAsInt(Result, Global.getASTContext()) &&
         Result.Val.getInt() > 1;
}

void Symbols::describeGlobal(const VarDecl &Global, ir::Variable &Into) {
  const VarDecl *Definition = Global.getDefinition();
  if (!Definition)
    Definition = Global.getActingDefinition();
  const VarDecl &Declared = Definition ? *Definition : Global;
  const QualType T = Declared.getType();
  Into.Lives = ir::Variable::Static;
  Into.Loc = locationOf(Declared.getLocation());
  Into.Where = spaceOfStatic(Declared);
  Into.IsConstant = T.isConstant(Context);
  Into.IsDynamicShared =
      Into.Where == Space::Shared && Global.hasExternalStorage();
  Into.IsAlwaysMapped = Code.isDeclaredOnDevice(Global);
  Into.IsPlainGlobal =
      !Into.IsConstant && !Into.IsAlwaysMapped && !isLibrary(Global);
  Into.IsExternal = Global.isExternallyVisible();
  Into.IsFixed =
      (Into.IsConstant || (!Into.IsExternal && !Code.isModified(Global))) &&
      !T.isVolatileQualified();
  Into.IsSetting = Into.IsExternal && !Into.IsFixed &&
                   Into.Where == Space::Global && givesSize(Declared) &&
                   Declared.isFirstDecl() && !Code.isModified(Global);
  Into.Is = &Lowered[T];
  Into.IsInFunction = Global.isStaticLocal();
  if (const Expr *Initial = Declared.getInit(); Initial && T.isDestructedType())
    if (const auto *Built =
            dyn_cast<CXXConstructExpr>(Initial->IgnoreImplicit()))
      Into.Constructor = function(Built->getConstructor());
  if (Links)
    Links->describe(Global, Into);
  if (!hasStartValue(Global, Into, Definition != nullptr))
    return;
  Body Outside(*this, nullptr);
  const ir::Expr &Address = Make.name(Into);
  const Expr *Initial = Global.getAnyInitializer();
  Into.Initial = &Make.sequence(
      {&zero(Outside, Address, T),
       Initial ? &initialize(Outside, Address, *Initial) : nullptr});
}

ir::Variable &Symbols::variable(const ValueDecl &D) {
  if (ir::Variable *Known = Variables.lookup(D.getCanonicalDecl()))
    return *Known;
  ir::Variable &New = Make.Into.add(ir::Variable{});
  Variables[D.getCanonicalDecl()] = &New;
  New.Lives = isa<ParmVarDecl>(D) ? ir::Variable::Parameter
              : isa<FieldDecl>(D) ? ir::Variable::Member
                                  : ir::Variable::Local;
  New.Name = D.getIdentifier() ? Make.Into.text(D.getName()) : "";
  New.Loc = locationOf(D.getLocation());
  // Its type may lead back to it.
  New.Is = Make.Into.Nothing;
  if (const auto *Global = dyn_cast<VarDecl>(&D);
      Global && Global->hasGlobalStorage())
    describeGlobal(*Global, New);
  else
    New.Is = &Lowered[D.getType()];
  if (const auto *Member = dyn_cast<FieldDecl>(&D); Member && Links)
    Links->describe(*Member, New);
  return New;
}

} // namespace gputidy
