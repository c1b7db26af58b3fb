#include "Flow/Failures.h"
#include "Flow/Library/ApiCall.h"

using namespace llvm;

namespace gputidy::flow {

/// The same in each run from one entry point.
static uint32_t numberOf(const Site &At) {
  uint32_t Number = At.Loc.Number;
  for (const Call *Level = At.Stack; Level; Level = Level->Caller)
    Number = Number * 1000003 + Level->Loc.Number;
  return Number != 0 ? Number : 1;
}

/// The status of a question about a pointer is its answer, and no accident.
static bool mayFail(const Invocation &Call) {
  if (const api::Function *Row = Call.Target->Row)
    return !is_contained(
        {api::Effect::Release, api::Effect::Alias, api::Effect::Unregister},
        Row->Does);
  return api::isGpuLibrary(Call.Target->Name) ||
         none_of(Call.Written, [](const Argument &Given) {
           return Given.Is && (Given.Is->isPointerTo(Type::Void) ||
                               Given.Uncast != Given.Is);
         });
}

Value callFallible(Interpreter &I, const Invocation &Call,
                   function_ref<Value()> Run) {
  const api::Function *Row = Call.Target->Row;
  if (I.M.Device || !Call.Source || Call.Source->IsDiscarded || !mayFail(Call))
    return Run();
  const uint32_t Number = numberOf(Call.At);
  if (Number != I.Failing.Chosen) {
    Value Status = Run();
    Status.Status = Status.T->is(0) ? Number : 0;
    return Status;
  }
  if (const Value *Out = Row && Row->Does == api::Effect::Allocate
                             ? ApiCall(Call)[api::Role::Out]
                             : nullptr)
    I.Mem.write(*Out, I.Mem.AddressLayout, {I.Terms.constant(0)});
  else
    Run();
  return {I.Terms.symbol({Interval::atLeast(1)})};
}

void dropHarmlessTests(Interpreter &I, size_t First,
                       function_ref<void(const Walker &)> Walk) {
  if (I.Failing.Tested.size() == First)
    return;
  bool IsEmpty = true;
  bool Ends = false;
  bool Steers = false;
  bool CleansUp = false;
  auto VisitStmt = [&](const Stmt &S) {
    IsEmpty = false;
    Steers |= S.Is == Stmt::Jump || S.Is == Stmt::Return;
    return true;
  };
  auto VisitExpr = [&](const Expr &E) {
    const Function *F = E.Site ? E.Site->Callee : nullptr;
    const bool MayThrow =
        I.Stack.CaughtBy != Frames::Nobody &&
        (E.Is == Expr::Throw || (F && F->HasBody && !F->isLibrary()));
    IsEmpty &= !E.Site;
    Ends |= !MayThrow && (E.Is == Expr::Stop || E.Is == Expr::Throw ||
                          (F && F->NeverReturns));
    Steers |=
        MayThrow || E.Is == Expr::Update || (E.Is == Expr::Store && E.Written);
    CleansUp |=
        F && (F->Row ? F->Row->Does == api::Effect::Release : F->UsesGpu);
    return true;
  };
  Walk({VisitStmt, VisitExpr});
  if (!IsEmpty && !CleansUp && (Ends || !Steers))
    I.Failing.Tested.truncate(First);
}

void keepErrorHandling(Trace &Out, const Trace::Mark &Start) {
  const auto Kept =
      std::tuple(Out.since<Release>(Start), Out.since<FreedUse>(Start),
                 Out.since<Leak>(Start));
  Out.rewind(Start);
  for (const Release &Next : std::get<0>(Kept))
    Out.record(Next);
  for (const FreedUse &Next : std::get<1>(Kept))
    Out.record(Next);
  for (Leak Next : std::get<2>(Kept)) {
    Next.NeedsFailure = true;
    Out.record(Next);
  }
}

} // namespace gputidy::flow
