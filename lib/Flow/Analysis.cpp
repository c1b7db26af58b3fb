#include "Flow/Analysis.h"
#include "Device/AllocationSites.h"
#include "Device/Instantiations.h"
#include "Device/Side.h"
#include "Flow/Launches.h"
#include "Flow/Places.h"
#include "clang/AST/ASTLambda.h"
#include "clang/Basic/SourceManager.h"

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
  void start(Interpreter &I, const FunctionDecl &F);
  bool hasUnreachedSite(const FunctionDecl &F) const;
  bool hasUnreachedGpuCode(const FunctionDecl &F) const;
  bool isUnreachedHostCode(const FunctionDecl &F) const;

  Unit &U;
  Outline &Program;
  /// The events of the kind Reached that U has been told of.
  size_t Counted = 0;
  /// The functions that have run, with the homes that they knew nothing of.
  llvm::MapVector<const FunctionDecl *, llvm::DenseSet<const Decl *>> Done;
};

} // namespace

/// With no caller in sight, nothing says which side such a function runs on.
static bool isForBothSides(const FunctionDecl &F) {
  return (isCudaDevice(F) && !isCudaDeviceOnly(F)) || isAccRoutine(F);
}

void EntryPoints::start(Interpreter &I, const FunctionDecl &F) {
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

  if (isCudaDeviceOnly(F) || U.LeftOnDevice.contains(&F))
    runUnlaunched(I, F, Call);
  else if (!isBodyForOtherSide(F, /*OnDevice=*/false))
    I.enter(F, Call);
  for (const Reached &Next : U.Out.all<Reached>().drop_front(Counted))
    U.Reached.insert(Next.Code);
  Counted = U.Out.all<Reached>().size();
}

void EntryPoints::run(const FunctionDecl &F) {
  const Cause *Limit = nullptr;
  for (const bool Spares : {false, true}) {
    Interpreter I(U, F.isMain());
    I.SparesBudget = Spares;
    start(I, F);
    Limit = I.M.StoppedBy ? I.M.StoppedBy : I.M.SkippedBy;
    if (!I.M.StoppedBy || Program.of(&F).Calls.empty())
      break;
  }
  if (Limit && (Program.of(&F).UsesGpu || U.LeftOnDevice.contains(&F)))
    U.CutShort.try_emplace(&F, Limit);
  Done[&F] = std::exchange(U.Pointers.Missed, llvm::DenseSet<const Decl *>());
}

/// Its callers may have taken none of the branches that lead to a GPU call.
bool EntryPoints::hasUnreachedSite(const FunctionDecl &F) const {
  return !isCudaDevice(F) &&
         llvm::any_of(Program.of(&F).GpuSites, [&](const Stmt *Site) {
           return !isa<LambdaExpr>(Site) && !U.Reached.contains(Site);
         });
}

bool EntryPoints::hasUnreachedGpuCode(const FunctionDecl &F) const {
  const FunctionOutline &Own = Program.of(&F);
  return !Own.IsBroken && Own.UsesGpu && !isForBothSides(F) &&
         (!U.Reached.contains(&F) || hasUnreachedSite(F));
}

bool EntryPoints::isUnreachedHostCode(const FunctionDecl &F) const {
  return !U.Reached.contains(&F) && !Done.contains(&F) &&
         !Program.of(&F).IsBroken && !isKernel(F) && !isCudaDevice(F) &&
         !isAccRoutine(F) && !F.isImplicit() && !isLambdaCallOperator(&F);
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
  // Running one of them may add others.
  for (size_t Next = 0; Next < U.LeftOnDevice.size(); ++Next)
    if (const FunctionDecl *F = U.LeftOnDevice[Next];
        !U.Reached.contains(F) && !Done.contains(F))
      run(*F);
  for (const FunctionDecl *F : Program.functions())
    if (const Cause *Limit = U.CutShort.lookup(F);
        Limit && (!U.Reached.contains(F) || hasUnreachedSite(*F)))
      U.Out.Skipped.push_back({F->getLocation(), displayName(*F), Limit});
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

static void listErrors(const ASTContext &Context, const Outline &Program,
                       llvm::ArrayRef<SourceLocation> Errors, Trace &Into) {
  const SourceManager &SM = Context.getSourceManager();
  for (const FunctionDecl *F : Program.brokenFunctions())
    Into.Skipped.push_back(
        {F->getLocation(), displayName(*F), nullptr,
         SM.getExpansionRange(F->getSourceRange()).getAsRange()});
  for (const SourceLocation Error : Errors)
    if (llvm::none_of(Into.Skipped, [&](const SkippedCode &Known) {
          return Known.Range.fullyContains(SM.getExpansionLoc(Error));
        }))
      if (std::optional<SkippedCode> Lost = failedInstantiation(Error, Context))
        Into.Skipped.push_back(std::move(*Lost));
}

void analyse(ASTContext &Context, const Settings &Options,
             llvm::ArrayRef<SourceLocation> Errors, Trace &Into) {
  Outline Program(Context, Options, Errors);
  Into.QueriesPageableAccess = Program.queriesPageableAccess();
  listErrors(Context, Program, Errors, Into);
  findAllocationSites(Context, Program, Options, Into);
  Unit U(Context, Options, Into, Program);
  for (const QualType T : Program.aliasedTypes())
    U.Layouts[T].HasOtherName = true;
  EntryPoints Entries(U);
  Entries.runGpuCode();
  Entries.runWithHomes();
  if (Into.WantsPlaces)
    listPlaces(U);
}

} // namespace gputidy
