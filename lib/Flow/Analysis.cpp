#include "Flow/Analysis.h"
#include "Device/AllocationSites.h"
#include "Device/Side.h"
#include "Flow/Launches.h"
#include "clang/AST/ASTLambda.h"

using namespace clang;

namespace gputidy {
namespace {

/// Picks the entry points of a translation unit, and runs them.
class EntryPoints {
public:
  explicit EntryPoints(Unit &U) : U(U), Program(U.Program) {}

  void runGpuCode();
  void runWithHomes();

private:
  void run(const FunctionDecl &F);
  bool hasUnreachedGpuCode(const FunctionDecl &F) const;
  bool isUnreachedHostCode(const FunctionDecl &F) const;

  Unit &U;
  Outline &Program;
  /// The functions that have run, with the homes that they knew nothing of.
  llvm::MapVector<const FunctionDecl *, llvm::DenseSet<const Decl *>> Done;
};

} // namespace

void EntryPoints::run(const FunctionDecl &F) {
  Interpreter I(U, F.isMain());
  Frame Outside;
  I.Top = &Outside;
  Invocation Call = {nullptr, &F};
  if (isa<CXXMethodDecl>(F))
    Call.This = {I.Terms.symbol({Interval::atLeast(1), 0, Pointing::Unknown})};
  if (F.getReturnType()->isRecordType())
    Call.ResultAddress = I.unknownAddress();
  for (const ParmVarDecl *Parameter : F.parameters()) {
    Call.Arguments.push_back(I.unknown(Parameter->getType()));
    TermPool::name(Call.Arguments.back().T, Parameter->getName());
  }
  if (F.isMain())
    I.runGlobalInitializers();
  else if (Program.setsHeapLimit())
    I.M.Now.HeapLimit = I.Terms.symbol();

  if (isCudaDeviceOnly(F))
    runUnlaunched(I, F, Call);
  else if (!isBodyForOtherSide(F, /*OnDevice=*/false))
    I.enter(F, Call);
  if (I.OutOfBudget && Program.of(&F).UsesGpu && !Done.contains(&F))
    U.Out.Truncations.push_back({F.getLocation(), displayName(F)});
  Done[&F] = std::exchange(U.Pointers.Missed, llvm::DenseSet<const Decl *>());
}

/// With no caller in sight, nothing says which side such a function runs on.
static bool isForBothSides(const FunctionDecl &F) {
  return (isCudaDevice(F) && !isCudaDeviceOnly(F)) || isAccRoutine(F);
}

bool EntryPoints::hasUnreachedGpuCode(const FunctionDecl &F) const {
  const FunctionOutline &Own = Program.of(&F);
  if (Own.IsBroken || !Own.UsesGpu || isForBothSides(F))
    return false;
  // Its callers may have taken none of the branches that lead to a GPU call.
  return !U.Reached.contains(&F) ||
         llvm::any_of(Own.GpuSites, [&](const Stmt *Site) {
           return !isa<LambdaExpr>(Site) && !U.Reached.contains(Site) &&
                  !isCudaDevice(F);
         });
}

bool EntryPoints::isUnreachedHostCode(const FunctionDecl &F) const {
  return !U.Reached.contains(&F) && !Program.of(&F).IsBroken && !isKernel(F) &&
         !isCudaDevice(F) && !isAccRoutine(F) && !F.isImplicit() &&
         !isLambdaCallOperator(&F);
}

void EntryPoints::runGpuCode() {
  for (const FunctionDecl *F : Program.functions())
    if (F->isMain() && hasUnreachedGpuCode(*F))
      run(*F);
  for (const bool OnDevice : {false, true})
    for (const FunctionDecl *F : Program.functions())
      if (!F->isMain() && isCudaDeviceOnly(*F) == OnDevice &&
          hasUnreachedGpuCode(*F))
        run(*F);
}

/// Learns what the pointer members and globals hold from all that sets them,
/// and then runs the functions that use them.
void EntryPoints::runWithHomes() {
  if (Done.empty())
    return;
  for (const FunctionDecl *F : Program.functions())
    if (Program.of(F).SetsPointers && isUnreachedHostCode(*F))
      run(*F);
  for (const FunctionDecl *F : Program.functions())
    if (Program.of(F).SetsPointers && !U.Reached.contains(F))
      for (const Decl *Home : Program.of(F).Pointers)
        U.Pointers.spoil(Home);
  for (const Decl *Member : Program.membersSetFromOutside())
    U.Pointers.spoil(Member);
  U.Pointers.IsComplete = true;

  auto IsKnown = [&](const Decl *Home) {
    return U.Pointers.modelOf(Home) != nullptr;
  };
  for (const auto &[F, Missed] : decltype(Done)(Done))
    if (llvm::any_of(Missed, IsKnown))
      run(*F);
  for (const FunctionDecl *F : Program.functions())
    if (isUnreachedHostCode(*F) &&
        llvm::any_of(Program.of(F).Pointers, [&](const Decl *Home) {
          return IsKnown(Home) && U.Pointers.modelOf(Home)->ServesGpu;
        }))
      run(*F);
}

void analyse(ASTContext &Context, const Settings &Options,
             llvm::ArrayRef<SourceLocation> Errors, Trace &Into) {
  Outline Program(Context, Options, Errors);
  Into.QueriesPageableAccess = Program.queriesPageableAccess();
  for (const FunctionDecl *F : Program.brokenFunctions())
    Into.Broken.push_back({F->getLocation(), displayName(*F)});
  findAllocationSites(Context, Program, Options, Into);
  Unit U(Context, Options, Into, Program);
  EntryPoints Entries(U);
  Entries.runGpuCode();
  Entries.runWithHomes();
}

} // namespace gputidy
