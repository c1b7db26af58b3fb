#include "Device/AllocationSites.h"
#include "Device/Side.h"
#include "Device/Spelling.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace gputidy {
namespace {

/// Where device code starts, and the calls from there.
struct Reach {
  llvm::StringRef Entry;
  SourceLocation EntryLoc;
  bool IsCuda;
  bool IsOpenAcc;
  const Call *Stack = nullptr;
};

class SiteFinder {
public:
  SiteFinder(ASTContext &Context, Outline &Program, const Settings &Options,
             Trace &Into)
      : Context(Context), Program(Program), Options(Options), Into(Into) {}

  void run();

private:
  void startAt(const Stmt &Site);
  void enter(const FunctionDecl *Body, const Reach &From);
  void drain();
  void walk(const Stmt *S, const Reach &From);
  bool visit(const Stmt &S, const Reach &From);
  std::optional<bool> settledOnDevice(const Expr *Condition);
  void inspect(const VarDecl &Variable, const Reach &From);
  void inspectCall(const Expr &E, const FunctionDecl &F, const Reach &From);
  void record(const Reach &From, SourceLocation Loc, SourceRange Range,
              DeviceAllocationSite::Form Kind, const llvm::Twine &Name,
              const llvm::Twine &Bound = "");

  ASTContext &Context;
  Outline &Program;
  const Settings &Options;
  Trace &Into;
  std::deque<std::pair<const FunctionDecl *, Reach>> Open;
  /// With whether it was reached from OpenACC.
  llvm::DenseSet<std::pair<const FunctionDecl *, unsigned>> Entered;
  /// One container is one finding, however often it grows.
  llvm::DenseSet<const ValueDecl *> Containers;
};

} // namespace

void SiteFinder::run() {
  // Launches and regions go first, so that a call chain starts at one if it
  // can.
  for (const FunctionDecl *F : Program.functions()) {
    if (Program.of(F).IsBroken)
      continue;
    if (isKernel(*F))
      enter(F, {Into.text("kernel " + displayName(*F)), F->getLocation(), true,
                false});
    for (const Stmt *Site : Program.of(F).GpuSites)
      startAt(*Site);
  }
  drain();
  for (const FunctionDecl *F : Program.functions()) {
    if (Options.AccOffload && isAccRoutine(*F))
      enter(F, {Into.text("acc routine " + displayName(*F)), F->getLocation(),
                false, true});
    else if (isCudaDeviceOnly(*F))
      enter(F, {isLambdaCallOperator(F)
                    ? "a device lambda"
                    : Into.text("device function " + displayName(*F)),
                F->getLocation(), true, false});
    drain();
  }
}

void SiteFinder::startAt(const Stmt &Site) {
  if (isComputeConstruct(Site)) {
    walk(&Site, {"an OpenACC compute region", Site.getBeginLoc(), false, true});
    return;
  }
  const auto *Algorithm = dyn_cast<CallExpr>(&Site);
  if (!Algorithm || !Algorithm->getDirectCallee())
    return;
  const Callee &Target = Program.callee(Algorithm->getDirectCallee());
  if (!Target.IsLibrary || !runsOnDevice(*Algorithm, Target.Name, Options))
    return;
  const Reach From = {Into.text("parallel algorithm '" + Target.Name + "'"),
                      Algorithm->getBeginLoc(), Context.getLangOpts().CUDA != 0,
                      false};
  for (const Expr *Argument : Algorithm->arguments())
    for (const FunctionDecl *Body : callOperators(Argument->getType()))
      enter(Body, From);
}

void SiteFinder::enter(const FunctionDecl *Body, const Reach &From) {
  if (Body->getBody() && !Program.of(Body).IsBroken &&
      Entered.insert({Body, From.IsOpenAcc}).second &&
      !isBodyForOtherSide(*Body, /*OnDevice=*/true))
    Open.emplace_back(Body, From);
}

void SiteFinder::drain() {
  for (; !Open.empty(); Open.pop_front()) {
    const auto [F, From] = Open.front();
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(F))
      for (const CXXCtorInitializer *Initializer : Constructor->inits())
        walk(Initializer->getInit(), From);
    walk(F->getBody(), From);
  }
}

void SiteFinder::walk(const Stmt *S, const Reach &From) {
  forEachPart(S, [&](const Stmt &Part) { return visit(Part, From); });
}

/// The value of a condition, if the device compile folds it.
std::optional<bool> SiteFinder::settledOnDevice(const Expr *Condition) {
  if (!Condition || Condition->isValueDependent())
    return std::nullopt;
  Condition = Condition->IgnoreParenImpCasts();
  if (const auto *Test = dyn_cast<CallExpr>(Condition);
      Test && Test->getDirectCallee())
    if (const api::Function *Row = Program.callee(Test->getDirectCallee()).Row;
        Row && Row->Does == api::Effect::OnDevice)
      return targetTest(*Test, /*OnDevice=*/true);
  if (const auto *Not = dyn_cast<UnaryOperator>(Condition);
      Not && Not->getOpcode() == UO_LNot) {
    const std::optional<bool> Inner = settledOnDevice(Not->getSubExpr());
    return Inner ? std::optional(!*Inner) : std::nullopt;
  }
  if (const auto *Pair = dyn_cast<BinaryOperator>(Condition)) {
    const std::optional<bool> Left = settledOnDevice(Pair->getLHS());
    const std::optional<bool> Right = settledOnDevice(Pair->getRHS());
    const bool Decisive = Pair->getOpcode() == BO_LOr;
    if (Pair->isLogicalOp() && (Left == Decisive || Right == Decisive))
      return Decisive;
    if (Pair->isLogicalOp() && Left && Right)
      return !Decisive;
    if (Pair->isEqualityOp() && Left && Right == false)
      return *Left == (Pair->getOpcode() == BO_NE);
  }
  bool Value = false;
  if (Condition->EvaluateAsBooleanCondition(Value, Context))
    return Value;
  return std::nullopt;
}

static bool endsInReturn(const Stmt *S) {
  if (const auto *Block = dyn_cast_or_null<CompoundStmt>(S))
    return !Block->body_empty() && endsInReturn(Block->body_back());
  return isa_and_nonnull<ReturnStmt>(S);
}

bool SiteFinder::visit(const Stmt &S, const Reach &From) {
  if (const auto *Block = dyn_cast<CompoundStmt>(&S)) {
    for (const Stmt *Next : Block->body()) {
      walk(Next, From);
      // What follows `if (acc_on_device(...)) return` is host code too.
      if (const auto *If = dyn_cast<IfStmt>(Next))
        if (const std::optional<bool> Taken = settledOnDevice(If->getCond());
            Taken && endsInReturn(*Taken ? If->getThen() : If->getElse()))
          break;
    }
    return false;
  }
  if (const auto *If = dyn_cast<IfStmt>(&S))
    if (const std::optional<bool> Taken = settledOnDevice(If->getCond())) {
      walk(*Taken ? If->getThen() : If->getElse(), From);
      return false;
    }
  if (const auto *Select = dyn_cast<ConditionalOperator>(&S))
    if (const std::optional<bool> Taken = settledOnDevice(Select->getCond())) {
      walk(*Taken ? Select->getTrueExpr() : Select->getFalseExpr(), From);
      return false;
    }

  if (const auto *Declarations = dyn_cast<DeclStmt>(&S))
    for (const Decl *D : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        inspect(*Variable, From);
  for (const FunctionDecl *Target : directCallees(S))
    inspectCall(cast<Expr>(S), *Target, From);
  return true;
}

/// Whether constructing a container in this way takes memory from the heap.
static bool fillsContainer(const CXXConstructExpr &Construct) {
  const api::Class *Row = classOf(Construct.getType());
  return Row && Row->allocates() && Construct.getNumArgs() > 0 &&
         !Construct.isElidable() &&
         !Construct.getConstructor()->isMoveConstructor();
}

void SiteFinder::inspect(const VarDecl &Variable, const Reach &From) {
  if (!Variable.hasLocalStorage())
    return;
  if (const auto *Construct = dyn_cast_or_null<CXXConstructExpr>(
          Variable.hasInit() ? Variable.getInit()->IgnoreImplicit() : nullptr);
      Construct && fillsContainer(*Construct))
    Containers.insert(&Variable);
  for (const ArrayType *Level = Context.getAsArrayType(Variable.getType());
       Level; Level = Context.getAsArrayType(Level->getElementType())) {
    const auto *Vla = dyn_cast<VariableArrayType>(Level);
    // In C a `const int` makes a VLA too, but its size is fixed.
    if (!Vla || !Vla->getSizeExpr() || Vla->getSizeExpr()->containsErrors() ||
        Vla->getSizeExpr()->isEvaluatable(Context))
      continue;
    record(From, Variable.getLocation(), Variable.getSourceRange(),
           DeviceAllocationSite::Vla, Variable.getName(),
           spell(*Vla->getSizeExpr(), Context));
    return;
  }
}

void SiteFinder::inspectCall(const Expr &E, const FunctionDecl &F,
                             const Reach &From) {
  const Callee &Target = Program.callee(&F);
  auto Record = [&](DeviceAllocationSite::Form Kind, const llvm::Twine &Name) {
    record(From, E.getBeginLoc(), E.getSourceRange(), Kind, Name);
  };
  if (!Target.IsLibrary) {
    // A routine with a `bind` clause has another body on the device.
    const bool IsBound =
        !isAccRoutine(F) && (F.hasAttr<OpenACCRoutineDeclAttr>() ||
                             F.hasAttr<OpenACCRoutineAnnotAttr>());
    if (Target.Body && !IsBound) {
      Reach Deeper = From;
      Deeper.Stack = Into.keep(
          Call{E.getExprLoc(), Into.text(displayName(F)), From.Stack});
      enter(Target.Body, Deeper);
    }
    return;
  }

  const std::optional<api::Operation> Does =
      api::findOperation(llvm::StringRef(Target.Name).rsplit("::").second);
  if (Target.Row && Target.Row->Does == api::Effect::Allocate) {
    if (!F.isReservedGlobalPlacementOperator())
      Record(DeviceAllocationSite::Call,
             isa<CXXNewExpr>(E) ? "new" : Target.Name);
  } else if (Target.Name == "__builtin_alloca" || Target.Name == "alloca" ||
             Does == api::Operation::Make) {
    Record(DeviceAllocationSite::Call,
           Does ? llvm::StringRef(Target.Name) : "alloca");
  } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(&E)) {
    if (isa<CXXConstructorDecl>(F) && fillsContainer(*Construct))
      Record(DeviceAllocationSite::Container, classOf(E.getType())->Name);
  } else if (const auto *Member = dyn_cast<CXXMemberCallExpr>(&E)) {
    const Expr *Self =
        Member->getImplicitObjectArgument()->IgnoreParenImpCasts();
    const api::Class *Row = classOf(Member->getObjectType());
    const bool Grows =
        Does == api::Operation::Append || Does == api::Operation::Resize ||
        (Does == api::Operation::Reshape && F.getName() != "erase");
    const auto *Named = dyn_cast<DeclRefExpr>(Self);
    if (Row && Row->allocates() && Grows &&
        (!Named || Containers.insert(Named->getDecl()).second))
      Record(DeviceAllocationSite::Container, Row->Name);
  }
}

void SiteFinder::record(const Reach &From, SourceLocation Loc,
                        SourceRange Range, DeviceAllocationSite::Form Kind,
                        const llvm::Twine &Name, const llvm::Twine &Bound) {
  Into.record(DeviceAllocationSite{{Loc, Range, From.Stack},
                                   Kind,
                                   Into.text(Name),
                                   Into.text(Bound),
                                   From.Entry,
                                   From.EntryLoc,
                                   From.IsCuda,
                                   From.IsOpenAcc});
}

void findAllocationSites(ASTContext &Context, Outline &Program,
                         const Settings &Options, Trace &Into) {
  SiteFinder(Context, Program, Options, Into).run();
}

} // namespace gputidy
