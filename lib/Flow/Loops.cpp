#include "Flow/Loops.h"
#include "Flow/LoopChanges.h"
#include "Model/Search.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace gputidy::flow {

namespace {

class LoopRunner : Iteration {
public:
  LoopRunner(Interpreter &I, const Stmt &S, const Schedule &As)
      : Iteration(I.M, As, S.Loc), I(I), S(S), Top(*I.Stack.Top) {}

  void run();

private:
  void startCounting(Rebinding &Names);
  void assumeEnd();
  LoopChanges &changes();
  void findCarried() override;
  const Term *test() override;
  void runBody() override;
  bool wantsFirstApart() override {
    return S.UsesGpu || (S[0] && I.Mem.U.usesGpu(S)) ||
           changes().PassesMessages;
  }
  unsigned period() override { return changes().Period; }
  bool followsLinks() override { return changes().FollowsLinks; }
  bool onlyComputes() override { return changes().OnlyComputes; }
  bool testHasEffects() override { return changes().TestHasEffects; }
  size_t countJumps() const override { return Top.Jumps.size(); }
  bool hasOpenJump(size_t First) const override {
    return any_of(drop_begin(Top.Jumps, First),
                  [](const Jump &J) { return J.Then.Alive; });
  }
  void dropJumps(size_t First) override {
    Top.Jumps.erase(Top.Jumps.begin() + First, Top.Jumps.end());
  }

  Interpreter &I;
  const Stmt &S;
  Frame &Top;
  /// These are set for a Count.
  Value Counter;
  const Term *Last = nullptr;
  const Term *Step = nullptr;
};

} // namespace

bool hasAssociatedLoop(ArrayRef<Stmt> Code) {
  return any_of(Code, [](const Stmt &Next) {
    return Next.IsAssociated ||
           (Next.Is == Stmt::Scope && hasAssociatedLoop(Next.Body));
  });
}

LoopChanges &LoopRunner::changes() {
  std::shared_ptr<LoopChanges> &Known = I.Mem.U.Loops[&S];
  if (!Known)
    Known = std::make_shared<LoopChanges>(S);
  return *Known;
}

void LoopRunner::findCarried() {
  Machine &M = I.M;
  Changing.clear();
  SmallVector<std::pair<const Object *, const Spelling *>> Accumulators;
  const Checkpoint Before = M.Path.save();
  if (const Place At = Step ? M.Storage.locate(Counter.T) : Place())
    Changing.push_back({At, S[0]->Yields->Layout,
                        M.Storage.load(At, *S[0]->Yields->Layout), Step});
  for (LoopChanges::Change &Guess : changes().All) {
    const Place At = M.Storage.locate(evaluate(I, *Guess.Target).T);
    if (!At || (M.Device && M.Device->isShared(*At.In)))
      continue;
    const DataType *Layout =
        Guess.Is->Is == Type::Struct ? &I.Mem.AddressLayout : Guess.Is->Layout;
    Carried Next = {At,
                    Layout,
                    M.Storage.load(At, *Layout),
                    nullptr,
                    Guess.OnlyMoved,
                    &Guess.Direction,
                    Guess.Constant};
    // A flag that the first trip has set stays as it is.
    if (Guess.Constant && Next.Start.T->is(*Guess.Constant))
      continue;
    if (Guess.Direction != 0) {
      Next.Step = I.Terms.multiply(Guess.Step ? evaluate(I, *Guess.Step).T
                                              : I.Terms.constant(1),
                                   Guess.Direction);
      if (const Type *Element = Guess.Is->element())
        Next.Step = I.Mem.offset({I.Terms.constant(0)}, Next.Step, *Element).T;
    }
    Changing.push_back(Next);
    if (M.Device && Guess.Accumulates && Guess.Written)
      Accumulators.emplace_back(At.In, Guess.Written);
  }
  M.Path.restore(Before);
  // A variable that the loop only updates needs a value before it.
  for (const auto &[Storage, Written] : Accumulators)
    M.Device->checkSet(*Storage, M.site(Written->Range), Written->Root);
}

const Term *LoopRunner::test() {
  TermPool &Terms = I.Terms;
  if (!Step)
    return S[0] ? condition(I, *S[0]) : Terms.boolean(true);
  const Term *Now = I.Mem.read(Counter, *S[0]->Yields->Layout).T;
  return Terms.negate(Step->Bounds.High < 0 ? Terms.less(Now, Last)
                                            : Terms.less(Last, Now));
}

void LoopRunner::runBody() {
  const Value Before =
      Step ? I.Mem.read(Counter, *S[0]->Yields->Layout) : Value();
  const bool Collapses = As.Collapsed > 1 && hasAssociatedLoop(S.Body);
  const Schedule Inner = {As.Runs, As.Collapsed - 1, As.Privatize, As.ForkedAt};
  const SaveAndRestore ForInner(Top.ForNextLoop, Collapses ? &Inner : nullptr);
  if (!Collapses && As.Privatize)
    As.Privatize();
  execute(I, S.Body);
  execute(I, S.Else);
  // Nothing in the loop may change its counter, not even code out of sight.
  if (Step && I.M.isAlive())
    I.Mem.write(Counter, *S[0]->Yields->Layout, {I.Terms.add(Before.T, Step)});
}

void LoopRunner::startCounting(Rebinding &Names) {
  // Compilers may work out the bounds of a directive's loop on the host.
  const SaveAndRestore Anywhere(I.Mem.Here.IsOnEitherSide,
                                As.Runs != Loop::Sequential || As.Privatize);
  const Value First = evaluate(I, *S[1]);
  Last = evaluate(I, *S[2]).T;
  Step = S[3] ? evaluate(I, *S[3]).T : I.Terms.constant(1);
  Counter = evaluate(I, *S[0]);
  // In device code a counter is always the thread's own.
  if (const Place At = I.M.Storage.locate(Counter.T);
      !At || I.Mem.isContended(*At.In)) {
    Counter = {I.Mem.newLocal(*S[0]->Yields, S.Text, S.Loc).Address};
    if (S[0]->Is == Expr::Name)
      Names.bind(*S[0]->Named, Counter);
  }
  I.Mem.write(Counter, *S[0]->Yields->Layout, First);
}

/// After `while (size > n) size /= 2`, the size is unknown but at most `n`.
void LoopRunner::assumeEnd() {
  if (I.M.Device || Step || !S[0] || !I.M.isAlive() || testHasEffects())
    return;
  const SaveAndRestore Quiet(I.Mem.Here.IsOnEitherSide, true);
  if (const Term *GoesOn = test();
      !I.M.known().proves(GoesOn) &&
      any_of(leavesOf(GoesOn),
             [](const Term *Leaf) { return Leaf->isOpaque(opaque::Computed); }))
    I.M.Path.assume(I.Terms.negate(GoesOn));
}

void LoopRunner::run() {
  Machine &M = I.M;
  Rebinding Names(Top);
  if (S.Is == Stmt::Count)
    startCounting(Names);
  const size_t FirstJump = Top.Jumps.size();
  const Facts Before = M.known();
  if (S.TestsLast)
    runBody();
  if (M.isAlive())
    iterate();
  const bool EndsByTest = Top.Jumps.size() == FirstJump;
  // All threads leave an endless loop by its only `return`.
  if (M.Device && !M.isAlive() && Top.Jumps.size() == FirstJump + 1)
    Top.Jumps.back().Then.Known = Before;
  I.Stack.land(S.Label, FirstJump);
  M.Path.keepOnly(Before);
  if (EndsByTest)
    assumeEnd();
  if (!M.Within && !M.Device)
    M.Storage.clearReads();
}

void runLoop(Interpreter &I, const Stmt &Loop) {
  const Schedule *Given =
      Loop.IsAssociated ? I.Stack.Top->ForNextLoop : nullptr;
  const Schedule As = Given ? *Given : Schedule();
  LoopRunner(I, Loop, As).run();
}

} // namespace gputidy::flow
