#include "Fortran/Analysis.h"
#include "Fortran/Runner.h"
#include "Machine/Grid.h"
#include "Model/Finding.h"

namespace gputidy::fortran {

static void run(Unit &U, const Procedure &Entry) {
  const Cause *Limit = nullptr;
  for (const bool Spares : {false, true}) {
    const size_t Before = U.Out.all<Reached>().size();
    Runner R(U, Entry.IsMain);
    R.SparesBudget = Spares;
    auto Enter = [&] { R.enter(Entry, nullptr); };
    if (Entry.IsForHost && !U.LeftOnDevice.contains(&Entry))
      Enter();
    else
      runUnlaunched(R, displayName(Entry), Entry.Loc, Entry.IsKernel, Enter);
    for (const Reached &Next : U.Out.all<Reached>().drop_front(Before))
      U.Reached.insert(Next.Code);
    Limit = R.M.StoppedBy ? R.M.StoppedBy : R.M.SkippedBy;
    if (!R.M.StoppedBy)
      break;
  }
  if (Limit)
    U.CutShort.try_emplace(&Entry, Limit);
}

/// Its callers may have taken none of the branches that lead to its GPU work.
static bool hasUnreachedCode(const Unit &U, const Procedure &Of) {
  bool Found = !U.Reached.contains(&Of);
  forEachStmt(Of.Body, [&](const Stmt &S) {
    Found |= startsDeviceCode(S) && !U.Reached.contains(&S);
  });
  return Found;
}

/// Where the next procedure starts; invalid after the last.
static SourceLocation nextAfter(const Procedure &Own, const Program &Source) {
  SourceLocation Found;
  for (const Procedure *Other :
       llvm::concat<const Procedure *const>(Source.Defined, Source.Broken))
    if (Own.Loc < Other->Loc && (Found.isInvalid() || Other->Loc < Found))
      Found = Other->Loc;
  return Found;
}

void analyse(const Program &Source, const Settings &Options, Trace &Into) {
  Into.IsFortran = true;
  for (const Procedure *Next : Source.Broken)
    Into.Skipped.push_back({Next->Loc,
                            quoted(Next->Name.lower()),
                            nullptr,
                            {Next->Loc, nextAfter(*Next, Source)}});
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
  // Running one of them may add others.
  for (size_t Index = 0; Index < U.LeftOnDevice.size(); ++Index)
    if (const Procedure *Next = U.LeftOnDevice[Index];
        !U.Reached.contains(Next) && !U.CutShort.contains(Next))
      run(U, *Next);
  for (const Procedure *Next : Source.Defined)
    if (const Cause *Limit = U.CutShort.lookup(Next);
        Limit && hasUnreachedCode(U, *Next))
      Into.Skipped.push_back({Next->Loc, quoted(Next->Name.lower()), Limit});
  if (Into.WantsPlaces)
    listPlaces(Source, U);
}

} // namespace gputidy::fortran
