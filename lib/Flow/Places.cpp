#include "Flow/Places.h"
#include "Device/Clauses.h"
#include "Device/Side.h"
#include "Machine/Grid.h"

using namespace clang;

namespace gputidy {

namespace {

class PlaceFinder {
public:
  /// Unreached is why a place in the function has not been run.
  PlaceFinder(Unit &U, const FunctionDecl &F, Cause Unreached)
      : U(U), F(F), Unreached(Unreached) {}

  void run();

private:
  void search(const Stmt *Code);
  void add(PlaceKind Kind, SourceLocation Loc, const Stmt &Site);
  void addDirective(const OpenACCConstructStmt &S);
  std::optional<PlaceKind> kindOf(const CallExpr &Call);

  Unit &U;
  const FunctionDecl &F;
  Cause Unreached;
};

} // namespace

void PlaceFinder::add(PlaceKind Kind, SourceLocation Loc, const Stmt &Site) {
  Cause Why = Unreached;
  if (U.Reached.contains(&Site))
    Why = Kind == PlaceKind::Launch ? ChildGrid
          : isa<CallExpr>(Site)     ? Cause{Reason::OriginUnknown}
                                    : Cause{Reason::SizeUnknown};
  U.Out.Places.push_back({Kind, Loc, Why});
}

void PlaceFinder::addDirective(const OpenACCConstructStmt &S) {
  if (isComputeConstruct(S))
    add(PlaceKind::Region, S.getBeginLoc(), S);
  for (const OpenACCClause *Clause : S.clauses())
    if (isa<OpenACCCopyClause, OpenACCCopyInClause, OpenACCCopyOutClause>(
            Clause) ||
        isa<OpenACCUpdateConstruct>(S))
      for (const Expr *Item : variablesOf(*Clause))
        add(PlaceKind::Copy, Item->getBeginLoc(), S);
}

std::optional<PlaceKind> PlaceFinder::kindOf(const CallExpr &Call) {
  if (isa<CUDAKernelCallExpr>(Call))
    return PlaceKind::Launch;
  const FunctionDecl *Target = Call.getDirectCallee();
  if (!Target) {
    // In a template, the name of the callee is all that is known.
    const auto *Name = dyn_cast<UnresolvedLookupExpr>(Call.getCallee());
    const api::Function *Row =
        Name ? api::findFunction(Name->getName().getAsString()) : nullptr;
    return Row ? Row->placeKind() : std::nullopt;
  }
  const Callee &Known = U.Program.callee(Target);
  if (Known.Row)
    return Known.Row->placeKind();
  if (Known.Body || isCudaDeviceOnly(F) || Call.isTypeDependent())
    return std::nullopt;
  const bool StartsDeviceCode =
      (Known.IsLibrary && runsOnDevice(Call, Known.Name, U.Options)) ||
      llvm::any_of(Call.arguments(), [&](const Expr *Argument) {
        return launchesLambda(*Target, Argument->getType());
      });
  return StartsDeviceCode ? std::optional(PlaceKind::Region) : std::nullopt;
}

void PlaceFinder::search(const Stmt *Code) {
  forEachPart(Code, [&](const Stmt &S) {
    if (const auto *Handler = dyn_cast<CXXCatchStmt>(&S);
        Handler && Unreached.Is == Reason::NotReached) {
      PlaceFinder(U, F, {Reason::Unsupported, "a catch block"})
          .search(Handler->getHandlerBlock());
      return false;
    }
    // Those of other functions are functions of their own.
    if (const auto *Lambda = dyn_cast<LambdaExpr>(&S);
        Lambda && F.isDependentContext())
      search(Lambda->getBody());
    if (const auto *Directive = dyn_cast<OpenACCConstructStmt>(&S);
        Directive && U.Options.AccOffload)
      addDirective(*Directive);
    if (const auto *Call = dyn_cast<CallExpr>(&S))
      if (const std::optional<PlaceKind> Kind = kindOf(*Call))
        add(*Kind, Call->getExprLoc(), S);
    return true;
  });
}

void PlaceFinder::run() {
  if (isKernel(F))
    U.Out.Places.push_back({PlaceKind::Kernel, F.getLocation(), Unreached});
  search(F.getBody());
}

void listPlaces(Unit &U) {
  for (const FunctionDecl *F : U.Program.functions())
    if (const FunctionOutline &Own = U.Program.of(F);
        Own.UsesGpu && !Own.IsBroken) {
      const Cause *Limit = U.CutShort.lookup(F);
      PlaceFinder(U, *F, Limit ? *Limit : Cause{Reason::NotReached}).run();
    }
  for (const FunctionDecl *F : U.Program.brokenFunctions())
    PlaceFinder(U, *F, {Reason::ParseError}).run();
  for (const FunctionDecl *F : U.Program.patterns())
    PlaceFinder(U, *F, {Reason::NotInstantiated}).run();
}

} // namespace gputidy
