#include "Flow/Loops.h"
#include "Flow/Containers.h"
#include "Flow/LoopChanges.h"

using namespace clang;

namespace gputidy {

namespace {

class LoopRunner : Iteration {
public:
  LoopRunner(Interpreter &I, const Stmt &S, const Schedule &As)
      : Iteration(I, As, S.getBeginLoc()), I(I), S(S), Parts(S) {}

  void run();

private:
  void findCarried() override;
  const Term *test() override;
  void runBody() override;
  bool wantsFirstApart() override {
    return !isa<DoStmt>(S) && I.U.Program.usesGpu(&S);
  }
  size_t countJumps() const override { return I.Top->Jumps.size(); }
  bool hasOpenJump(size_t First) const override {
    return llvm::any_of(llvm::drop_begin(I.Top->Jumps, First),
                        [](const Jump &J) { return J.Then.Alive; });
  }
  void dropJumps(size_t First) override {
    I.Top->Jumps.erase(I.Top->Jumps.begin() + First, I.Top->Jumps.end());
  }

  Interpreter &I;
  const Stmt &S;
  const LoopParts Parts;
};

} // namespace

void LoopRunner::findCarried() {
  std::shared_ptr<LoopChanges> &Known = I.U.Loops[&S];
  if (!Known)
    Known = std::make_shared<LoopChanges>(Parts);
  LoopChanges &Changes = *Known;
  Changing.clear();
  llvm::SmallVector<const Expr *> Targets;
  const Trace::Mark Events = I.U.Out.mark();
  const State Before = M.Now;
  for (LoopChanges::Variable &Guess : Changes.Variables) {
    const QualType T = Guess.Target->getType();
    const Place At = M.locate(I.evaluate(Guess.Target).T);
    if (!At || Guess.Target->refersToBitField() ||
        (I.Device && I.Device->isShared(*At.In)))
      continue;
    const DataType *Type =
        T->isRecordType() ? &I.Layouts.address() : &I.Layouts[T];
    Carried Next = {At,
                    Type,
                    M.load(At, *Type),
                    nullptr,
                    Guess.OnlyMoved,
                    &Guess.Direction};
    if (Guess.Direction != 0) {
      Next.Step = Terms.multiply(Guess.Step ? I.evaluate(Guess.Step).T
                                            : Terms.constant(1),
                                 Guess.Direction);
      if (Type->isPointer())
        Next.Step = I.offset({Terms.constant(0)}, Next.Step, elementOf(T)).T;
    }
    Changing.push_back(Next);
    Targets.push_back(Guess.Target);
  }
  M.Now = Before;
  I.U.Out.rewind(Events);
  // A variable that the loop only adds to needs a value before it.
  for (const auto [Next, Target] : llvm::zip(Changing, Targets))
    if (I.Device && Next.StaysInObject)
      I.Device->checkSet(*Next.At.In, I.site(Target), I.spelling(Target));
}

const Term *LoopRunner::test() {
  I.execute(Parts.BeforeTest);
  return Parts.Test ? I.condition(Parts.Test) : Terms.boolean(true);
}

static const Stmt *soleLoopIn(const Stmt *Body) {
  if (const auto *Block = dyn_cast<CompoundStmt>(Body))
    return Block->size() == 1 ? soleLoopIn(Block->body_front()) : nullptr;
  return isa<ForStmt, CXXForRangeStmt>(Body) ? Body : nullptr;
}

void LoopRunner::runBody() {
  const size_t First = I.Top->Jumps.size();
  I.inScope(Parts.Body->getEndLoc(), [&] {
    I.execute(Parts.BeforeBody);
    if (const Stmt *Inner =
            As.Collapsed > 1 ? soleLoopIn(Parts.Body) : nullptr) {
      executeLoop(I, *Inner, {As.Runs, As.Collapsed - 1, As.Privatize});
      return;
    }
    if (As.Privatize)
      As.Privatize();
    I.execute(Parts.Body);
  });
  I.land<ContinueStmt>(First);
  I.execute(Parts.Increment);
}

void LoopRunner::run() {
  for (const Stmt *Part : Parts.Setup)
    I.execute(Part);
  const size_t FirstJump = I.Top->Jumps.size();
  const Facts Before = M.Now.Known;
  const bool IsDo = isa<DoStmt>(S);
  if (IsDo)
    runBody();
  // `do { ... } while (0)` is no loop, and what it has learnt stays known.
  if (IsDo &&
      isa<IntegerLiteral, CXXBoolLiteralExpr>(Parts.Test->IgnoreParenCasts()) &&
      (!M.Now.Alive || test()->is(0))) {
    I.land<BreakStmt>(FirstJump);
    return;
  }

  if (M.Now.Alive)
    iterate();
  I.land<BreakStmt>(FirstJump);
  M.Now.Known = Before;
  if (!M.Within && !I.Device)
    M.Reads.clear();
}

void executeLoop(Interpreter &I, const Stmt &S, const Schedule &As) {
  I.inScope(S.getEndLoc(), [&] { LoopRunner(I, S, As).run(); });
}

} // namespace gputidy
