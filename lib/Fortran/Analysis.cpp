#include "Fortran/Analysis.h"
#include "Fortran/Runner.h"
#include "Machine/Grid.h"
#include "Model/Finding.h"

namespace gputidy::fortran {

static void run(Unit &U, const Procedure &Entry) {
  Runner R(U, Entry.IsMain);
  auto Enter = [&] { R.enter(Entry, nullptr); };
  if (Entry.IsForHost)
    Enter();
  else
    runUnlaunched(R, displayName(Entry), Entry.Loc, Entry.IsKernel, Enter);
  if (R.OutOfBudget)
    U.Out.Truncations.push_back({Entry.Loc, quoted(Entry.Name.lower())});
}

/// Its callers may have taken none of the branches that lead to its GPU work.
static bool hasUnreachedCode(const Unit &U, const Procedure &Of) {
  bool Found = !U.Reached.contains(&Of);
  forEachStmt(Of.Body, [&](const Stmt &S) {
    Found |=
        (S.isAccCompute() || S.Is == Stmt::Launch || S.Is == Stmt::CufKernel) &&
        !Of.IsMain && !U.Reached.contains(&S);
  });
  return Found;
}

void analyse(const Program &Source, const Settings &Options, Trace &Into) {
  Into.IsFortran = true;
  for (const Procedure *Next : Source.Broken)
    Into.Broken.push_back({Next->Loc, quoted(Next->Name.lower())});
  findAllocationSites(Source, Options, Into);

  Unit U = {Options, Into};
  for (const Variable &Next : Source.Variables)
    if (Next.Lives == Variable::Saved && Next.Initial && Source.Broken.empty())
      U.Unchanged.insert(&Next);
  for (const Procedure *Next : Source.Defined)
    forEachChanged(Next->Body,
                   [&](const Variable &Named) { U.Unchanged.erase(&Named); });
  llvm::DenseSet<const Procedure *> Called;
  for (const Procedure *Next : Source.Defined)
    forEachExpr(Next->Body, [&](const Expr &E) { Called.insert(E.Target); });
  std::vector<const Procedure *> Order = Source.Defined;
  std::ranges::stable_sort(Order, {}, [&](const Procedure *Next) {
    return std::tuple(!Next->IsMain, !Next->IsForHost, Called.contains(Next));
  });
  for (const Procedure *Next : Order)
    // With no caller in sight, nothing says which side some of them run on.
    if (!Next->IsAccRoutine && Next->IsForHost != Next->IsForDevice &&
        U.Code.usesGpu(*Next) && hasUnreachedCode(U, *Next))
      run(U, *Next);
}

} // namespace gputidy::fortran
