#include "Flow/LoopChanges.h"
#include "Model/Limits.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;

namespace gputidy::flow {

using Change = LoopChanges::Change;

static int directionOf(const Expr &Sum) {
  return Sum.Op == Operator::Add ? 1 : -1;
}

static std::optional<Change> changeBy(const Expr &E) {
  if (const CallSite *Call = E.Is == Expr::Call ? E.Site : nullptr;
      Call && Call->Self && Call->Callee->Does == api::Operation::Increment)
    if (const Container *Class = Call->Self->Yields->container();
        Class && Class->Row->Is == api::Shape::Cursor)
      return Change{Call->Self, Call->Self->Yields, nullptr, 1, nullptr, true};
  if (E.Is == Expr::Update && isAdditive(E.Op))
    return Change{E[0], E.Yields, E.Written, directionOf(E), E[1], true};
  if ((E.Is != Expr::Update && E.Is != Expr::Store) || !E.Written)
    return std::nullopt;
  if (const Expr &Sum = withoutConversions(*E[1]);
      E.Is == Expr::Store &&
      (Sum.Is == Expr::Binary || Sum.Is == Expr::Offset) && isAdditive(Sum.Op))
    if (const Expr &Old = withoutConversions(*Sum[0]);
        Old.Is == Expr::Load && isSamePlace(*Old[0], *E[0]))
      return Change{E[0], E.Yields, E.Written, directionOf(Sum), Sum[1], true};
  const Expr &Stored = withoutConversions(*E[1]);
  return Change{E[0],
                E.Yields,
                E.Written,
                0,
                nullptr,
                false,
                E.Is == Expr::Store && Stored.Is == Expr::Integer
                    ? std::optional(Stored.Number)
                    : std::nullopt};
}

static bool hasEffects(const Expr *E, bool CountsCalls = false) {
  bool Found = false;
  auto Visit = [&](const Expr &Part) {
    Found |= Part.Is == Expr::Update || (CountsCalls && Part.Site) ||
             (Part.Is == Expr::Store && Part.Written) ||
             is_contained({Expr::New, Expr::Delete, Expr::Throw}, Part.Is);
    return !Found;
  };
  Walker{nullptr, Visit}.walk(E);
  return Found;
}

/// The number of values that an operation goes round; else zero.
static unsigned periodOf(const Expr &E) {
  if (E.Is != Expr::Binary && E.Is != Expr::Update)
    return 0;
  auto Constant = [&](size_t Side) {
    const Expr &Given = withoutConversions(*E[Side]);
    return Given.Is == Expr::Integer ? Given.Number : 0;
  };
  if (E.Op == Operator::Remainder && Constant(1) >= 2 &&
      Constant(1) <= MaxUnrolledTrips)
    return Constant(1);
  const bool Flips = E.Op == Operator::Subtract ? Constant(0) == 1
                                                : (E.Op == Operator::BitAnd ||
                                                   E.Op == Operator::BitXor) &&
                                                      Constant(1) == 1;
  return Flips ? 2 : 0;
}

static bool testsLink(const Expr &Test) {
  if (const CallSite *Call = Test.Site)
    return Call->Callee &&
           (Call->Callee->Does == api::Operation::Empty ||
            (Call->Callee->Compares && !Call->Arguments.empty() &&
             Call->Arguments[0].Is->is(api::Shape::Entry)));
  if (Test.Is == Expr::Load)
    return Test.Yields->isPointer();
  return (is_contained({Expr::Convert, Expr::Not, Expr::Cleanup}, Test.Is) ||
          (Test.Is == Expr::Binary && Test.Op == Operator::NotEqual)) &&
         testsLink(*Test[0]);
}

LoopChanges::LoopChanges(const Stmt &Loop) {
  MapVector<const Variable *, Change> Changed;
  SmallPtrSet<const Variable *, 8> Inner;
  bool InIncrement = false;
  auto Add = [&](Change New) {
    const Expr &Target = *New.Target;
    if ((Target.Is != Expr::Name &&
         (Target.Is != Expr::Member || !InIncrement)) ||
        !Target.Named || Target.Rank > 0 ||
        Target.Named->Lives == Variable::Hidden || Inner.contains(Target.Named))
      return;
    if (New.Is->Is == Type::Real || New.Is->Is == Type::Complex ||
        hasEffects(New.Step))
      New.Direction = 0;
    const auto [Entry, IsFirst] = Changed.insert({Target.Named, New});
    if (!IsFirst) {
      Entry->second.Direction = 0;
      if (Entry->second.Constant != New.Constant)
        Entry->second.Constant.reset();
      Entry->second.OnlyMoved &= New.OnlyMoved;
      Entry->second.Accumulates &= New.Accumulates;
    }
  };
  auto VisitStmt = [&](const Stmt &S) {
    OnlyComputes &= !is_contained(
        {Stmt::Loop, Stmt::Count, Stmt::Jump, Stmt::Return, Stmt::Offload},
        S.Is);
    if (S.Is == Stmt::Declare)
      Inner.insert(S.Named);
    else if (S.Is == Stmt::Count)
      Add({S[0], S[0]->Yields, nullptr, 0, nullptr, false});
    return true;
  };
  auto VisitExpr = [&](const Expr &E) {
    Period = std::max(Period, periodOf(E));
    const Function *Callee = E.Site ? E.Site->Callee : nullptr;
    PassesMessages |=
        Callee && Callee->Row && Callee->Row->Does == api::Effect::Message;
    OnlyComputes &= !E.Site && E.Is != Expr::Offset && E.Is != Expr::Section;
    if (E.Is == Expr::Bind)
      Inner.insert(E.Named);
    else if (std::optional<Change> Found = changeBy(E)) {
      Found->Accumulates = E.Is != Expr::Store || needs(*E[1], *E[0]);
      Add(*Found);
    }
    return true;
  };
  const Walker Search = {VisitStmt, VisitExpr};
  if (Loop.Is == Stmt::Loop) {
    Search.walk(Loop[0]);
    TestHasEffects = hasEffects(Loop[0], /*CountsCalls=*/true);
    FollowsLinks = Loop[0] && testsLink(*Loop[0]);
  }
  Search.walk(Loop.Body);
  InIncrement = true;
  Search.walk(Loop.Else);

  // A pointer that is assigned keeps its value until a read shows it to matter.
  for (const Change &Next : make_second_range(Changed))
    if (Next.OnlyMoved || Next.Is->isArithmetic())
      All.push_back(Next);
}

} // namespace gputidy::flow
