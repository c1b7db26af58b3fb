#include "Flow/Analysis.h"
#include "Device/AllocationSites.h"
#include "Device/Side.h"
#include "Flow/Launches.h"

using namespace clang;

namespace gputidy {

static void runEntryPoint(Unit &U, const FunctionDecl &F) {
  Interpreter I(U, F.isMain());
  Frame Outside;
  I.Top = &Outside;
  Invocation Call = {nullptr, &F};
  if (isa<CXXMethodDecl>(F))
    Call.This = {I.Terms.symbol({Interval::atLeast(1), 0, Pointing::Unknown})};
  for (const ParmVarDecl *Parameter : F.parameters()) {
    Call.Arguments.push_back(I.unknown(Parameter->getType()));
    TermPool::name(Call.Arguments.back().T, Parameter->getName());
  }
  if (F.isMain())
    I.runGlobalInitializers();
  else if (U.Program.setsHeapLimit())
    I.M.Now.HeapLimit = I.Terms.symbol();

  if (isCudaDeviceOnly(F))
    runUnlaunched(I, F, Call);
  else if (!isBodyForOtherSide(F, /*OnDevice=*/false))
    I.enter(F, Call);
  if (I.OutOfBudget)
    U.Out.Truncations.push_back({F.getLocation(), displayName(F)});
}

static bool needsRun(const Unit &U, const FunctionDecl &F) {
  const FunctionOutline &Own = U.Program.of(&F);
  if (Own.IsBroken || !Own.UsesGpu)
    return false;
  // Its callers may have taken none of the branches that lead to a GPU call.
  return !U.Reached.contains(&F) ||
         llvm::any_of(Own.GpuSites, [&](const Stmt *Site) {
           return !isa<LambdaExpr>(Site) && !U.Reached.contains(Site) &&
                  !isCudaDevice(F);
         });
}

void analyse(ASTContext &Context, const Settings &Options,
             llvm::ArrayRef<SourceLocation> Errors, Trace &Into) {
  Outline Program(Context, Options, Errors);
  Into.QueriesPageableAccess = Program.queriesPageableAccess();
  findAllocationSites(Context, Program, Options, Into);

  Unit U(Context, Options, Into, Program);
  for (const FunctionDecl *F : Program.functions())
    if (F->isMain() && needsRun(U, *F))
      runEntryPoint(U, *F);
  for (const bool OnDevice : {false, true})
    for (const FunctionDecl *F : Program.functions())
      if (!F->isMain() && isCudaDeviceOnly(*F) == OnDevice && needsRun(U, *F))
        runEntryPoint(U, *F);
}

} // namespace gputidy
