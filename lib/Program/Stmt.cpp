#include "Program/Declarations.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;

namespace gputidy::ir {

static bool jumpsTo(const Stmt &S, int64_t Label) {
  auto Inside = [&](const Stmt &Next) { return jumpsTo(Next, Label); };
  return (S.Is == Stmt::Jump && S.Label == Label) || any_of(S.Body, Inside) ||
         any_of(S.Else, Inside);
}

/// Takes the plain declarations out of a loop's body, and leaves their
/// initializers there.
static Block hoistDeclarations(Block &Body) {
  Block Hoisted;
  for (Stmt &Next : Body) {
    if (Next.Is != Stmt::Declare || !Next.Named->Is->Layout->isScalar())
      continue;
    Hoisted.push_back(
        {.Is = Stmt::Declare, .Loc = Next.Loc, .Named = Next.Named});
    Next.Is = Next[0] ? Stmt::Evaluate : Stmt::Scope;
    Next.Named = nullptr;
  }
  return Hoisted;
}

static void addLoops(Block &Code, const DenseSet<int64_t> &Labels,
                     function_ref<int64_t()> NewLabel) {
  for (Stmt &Next : Code) {
    addLoops(Next.Body, Labels, NewLabel);
    addLoops(Next.Else, Labels, NewLabel);
  }
  for (size_t Head = Code.size(); Head-- > 0;) {
    const int64_t Label = Code[Head].Label;
    if (Code[Head].Is != Stmt::Target || !Labels.contains(Label))
      continue;
    const auto First = Code.begin() + Head + 1;
    auto End = Code.end();
    while (End != First && !jumpsTo(End[-1], Label))
      --End;
    if (End == First)
      continue;
    Stmt Loop = {
        .Is = Stmt::Loop,
        .Loc = First->Loc,
        .Body = {std::make_move_iterator(First), std::make_move_iterator(End)},
        .Label = NewLabel()};
    const Block Declarations = hoistDeclarations(Loop.Body);
    // What it still declares is used after it, so there can be only one copy.
    Loop.UsesGpu = none_of(
        Loop.Body, [](const Stmt &Next) { return Next.Is == Stmt::Declare; });
    append_values(Loop.Body,
                  Stmt{.Is = Stmt::Jump, .Loc = Loop.Loc, .Label = Loop.Label},
                  Stmt{.Is = Stmt::Target, .Label = Label});
    *First = std::move(Loop);
    Code.erase(First + 1, End);
    Code.insert(First, Declarations.begin(), Declarations.end());
  }
}

void loopBackwardJumps(Block &Code, function_ref<int64_t()> NewLabel) {
  DenseSet<int64_t> Passed;
  DenseSet<int64_t> Backward;
  auto Visit = [&](const Stmt &S) {
    if (S.Is == Stmt::Target)
      Passed.insert(S.Label);
    else if (S.Is == Stmt::Jump && Passed.contains(S.Label))
      Backward.insert(S.Label);
    return true;
  };
  Walker{Visit, [](const Expr &) { return false; }}.walk(Code);
  if (!Backward.empty())
    addLoops(Code, Backward, NewLabel);
}

void Walker::walk(ArrayRef<Stmt> Code) const {
  for (const Stmt &Next : Code) {
    if (VisitStmt && !VisitStmt(Next))
      continue;
    for (const Expr *Operand : Next.Operands)
      walk(Operand);
    walk(Next.Body);
    walk(Next.Else);
  }
}

void Walker::walk(const Expr *E) const {
  if (!E || (VisitExpr && !VisitExpr(*E)))
    return;
  if (E->Code)
    walk(*E->Code);
  if (E->Site) {
    walk(E->Site->CalleeAddress);
    walk(E->Site->Self);
    for (const Argument &Next : E->Site->Arguments)
      walk(Next.Value);
  }
  for (const Expr *Operand : E->Operands)
    walk(Operand);
}

} // namespace gputidy::ir
