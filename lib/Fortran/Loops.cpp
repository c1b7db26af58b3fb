// The `do` constructs.

#include "Fortran/Runner.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace gputidy::fortran {

namespace {

class DoLoop : Iteration {
public:
  DoLoop(Runner &R, const Stmt &S, const Schedule &As)
      : Iteration(R, As, S.Loc), R(R), S(S) {}

  void run();

private:
  void findCarried() override;
  void carry(const Reference &Scalar, const Term *Adds);
  const Term *test() override;
  void runBody() override;
  bool wantsFirstApart() override { return R.U.Code.usesGpu(S.Body); }
  size_t countJumps() const override { return R.Top->Jumps.size(); }
  bool hasOpenJump(size_t First) const override {
    return any_of(drop_begin(R.Top->Jumps, First),
                  [](const auto &Jump) { return Jump.second.Alive; });
  }
  void dropJumps(size_t First) override {
    R.Top->Jumps.erase(R.Top->Jumps.begin() + First, R.Top->Jumps.end());
  }

  Runner &R;
  const Stmt &S;
  /// These are set if it is counted.
  Reference Counter;
  const Term *Last = nullptr;
  const Term *Step = nullptr;
};

} // namespace

/// The constant or variable that an assignment adds to its target, or null.
static const Expr *addendOf(const Stmt &Change) {
  const Expr &Sum = *Change[1];
  return Change.Is == Stmt::Assign && Sum.Is == Expr::Binary &&
                 Sum.Operator == clang::BO_Add &&
                 Sum.Type->Kind == DataType::Integer &&
                 Sum[0]->Is == Expr::Name &&
                 Sum[0]->Named == Change[0]->Named && Sum[1]->Is <= Expr::Name
             ? Sum[1]
             : nullptr;
}

void DoLoop::carry(const Reference &Scalar, const Term *Adds) {
  const Place At = M.locate(Scalar.Address);
  if (At && Scalar.Type->isScalar() && !R.isContended(*At.In))
    Changing.push_back({At, Scalar.Type, M.load(At, *Scalar.Type), Adds});
}

void DoLoop::findCarried() {
  Changing.clear();
  if (Step)
    carry(Counter, Step);
  // With the assignment, if it is the only one.
  MapVector<const Variable *, const Stmt *> Changed;
  forEachStmt(S.Body, [&](const Stmt &Next) {
    if ((Next.Is == Stmt::Assign || Next.Is == Stmt::Do) &&
        Next[0]->Is == Expr::Name && Next[0]->Named->Is == Variable::Plain &&
        Next[0]->Rank == 0)
      if (const auto [Entry, IsFirst] =
              Changed.try_emplace(Next[0]->Named, &Next);
          !IsFirst)
        Entry->second = nullptr;
  });
  for (const auto &[Named, Change] : Changed) {
    const Expr *Addend = Change ? addendOf(*Change) : nullptr;
    const Term *Adds = !Addend ? nullptr
                       : Addend->Is == Expr::Name
                           ? R.read(R.locate(*Addend), nullptr).T
                           : R.evaluate(*Addend).T;
    carry(R.bindingOf(*Named).Data, Adds);
  }
}

const Term *DoLoop::test() {
  if (!Step)
    return S[0] ? R.condition(S[0]) : Terms.boolean(true);
  const Term *Now = R.read(Counter, nullptr).T;
  return Terms.negate(Step->Bounds.High < 0 ? Terms.less(Now, Last)
                                            : Terms.less(Last, Now));
}

void DoLoop::runBody() {
  const Value Before = Step ? R.read(Counter, nullptr) : Value();
  if (As.Collapsed <= 1 && As.Privatize)
    As.Privatize();
  for (const Stmt &Next : S.Body) {
    if (As.Collapsed > 1 && Next.Is == Stmt::Do && M.Now.Alive)
      runLoop(R, Next, {As.Runs, As.Collapsed - 1, As.Privatize});
    else
      R.execute(Next);
  }
  // Nothing in the loop may change its counter, not even code out of sight.
  if (Step && M.Now.Alive)
    R.write(Counter, {Terms.add(Before.T, Step)}, nullptr);
}

void DoLoop::run() {
  if (S.Is == Stmt::Do) {
    // Compilers may work out the bounds of a construct's loop on the host.
    const SaveAndRestore Anywhere(R.IsOnEitherSide,
                                  As.Runs != Loop::Sequential || As.Privatize);
    const Value First = R.evaluate(*S[1]);
    Last = R.evaluate(*S[2]).T;
    Step = S[3] ? R.evaluate(*S[3]).T : Terms.constant(1);
    Counter = R.locate(*S[0]);
    // In device code a counter is always the thread's own.
    if (const Place At = M.locate(Counter.Address);
        S[0]->Named && (!At || R.isContended(*At.In))) {
      Counter = R.newLocal(Counter, S[0]->Text, S.Loc);
      R.Top->Names[S[0]->Named] = {Counter};
    }
    R.write(Counter, First, nullptr);
  }
  const Facts Before = M.Now.Known;
  if (M.Now.Alive)
    iterate();
  R.land(S.Label);
  M.Now.Known = Before;
  if (!M.Within && !R.Device)
    M.Reads.clear();
}

void runLoop(Runner &R, const Stmt &Loop, const Schedule &As) {
  const SaveAndRestore Outer(R.Top->Counters);
  if (Loop.Is == Stmt::Do)
    R.Top->Counters.push_back(Loop[0]->Named);
  DoLoop(R, Loop, As).run();
}

} // namespace gputidy::fortran
