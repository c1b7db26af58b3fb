// A short loop is unrolled. Any other is run once with a symbol for the number
// of the iteration, and is taken to run at least once. On the host, the first
// iteration of a loop with GPU work is run apart, so that what one iteration
// leaves to the next is seen.

#include "Flow/Loops.h"
#include "Flow/Containers.h"
#include "Flow/LoopChanges.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace gputidy {

constexpr int64_t MaxUnrolledTrips = 4;
// The most copies of a statement that nested loops make together.
constexpr uint64_t MaxCopies = 16;
constexpr unsigned MaxPasses = 4;

namespace {

/// A variable or member that the loop changes.
struct Carried {
  Place At;
  const DataType *Type;
  Value Start;
  /// What each iteration adds; null if it does something else.
  const Term *Step = nullptr;
  bool StaysInObject = false;
  LoopChanges::Variable *Guess = nullptr;
};

class LoopRunner {
public:
  LoopRunner(Interpreter &I, const Stmt &S, const Schedule &As)
      : I(I), M(I.M), Terms(I.Terms), S(S), Parts(S), As(As) {}

  void run();

private:
  void findCarried();
  const Term *test();
  void runBody();
  bool runOnce();
  void enterIteration(const Term *Counter);
  const Term *countTrips();
  bool correctGuesses(const State &Head, const Term *Counter, size_t FirstRead);
  void runGeneric(const Term *Trips);
  void finish(const State &Entry, const Loop &Node, bool CanEnd);

  Interpreter &I;
  Machine &M;
  TermPool &Terms;
  const Stmt &S;
  const LoopParts Parts;
  const Schedule &As;
  llvm::SmallVector<Carried> Changing;
  size_t FirstJump = 0;
};

} // namespace

void LoopRunner::findCarried() {
  std::shared_ptr<LoopChanges> &Known = I.U.Loops[&S];
  if (!Known)
    Known = std::make_shared<LoopChanges>(Parts);
  LoopChanges &Changes = *Known;
  Changing.clear();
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
    Carried Next = {At,    Type, M.load(At, *Type), nullptr, Guess.OnlyMoved,
                    &Guess};
    if (Guess.Direction != 0) {
      Next.Step = Terms.multiply(Guess.Step ? I.evaluate(Guess.Step).T
                                            : Terms.constant(1),
                                 Guess.Direction);
      if (Type->isPointer())
        Next.Step = I.offset({Terms.constant(0)}, Next.Step, elementOf(T)).T;
    }
    Changing.push_back(Next);
  }
  M.Now = Before;
  I.U.Out.rewind(Events);
  // A variable that the loop only adds to needs a value before it.
  for (const Carried &Next : Changing)
    if (I.Device && Next.Guess->OnlyMoved)
      I.Device->checkSet(*Next.At.In, I.site(Next.Guess->Target),
                         I.spelling(Next.Guess->Target));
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

/// Runs the next iteration as it is. False if the loop has ended before it.
bool LoopRunner::runOnce() {
  const Term *GoesOn = test();
  if (!M.Now.Alive || M.Now.Known.refutes(GoesOn))
    return false;
  M.assume(GoesOn);
  runBody();
  return M.Now.Alive;
}

void LoopRunner::enterIteration(const Term *Counter) {
  for (const Carried &Next : Changing) {
    Value V = {nullptr, nullptr, Next.Start.Element, Next.Start.Reads};
    const Variance Varies = I.Device ? Next.Start.T->Varies | LoopCarried : 0;
    if (Next.Step)
      V.T = Terms.add(Next.Start.T, Terms.multiply(Next.Step, Counter));
    else if (Next.Type->isPointer() && Next.StaysInObject)
      V.T = Terms.add(Next.Start.T, Terms.symbol({{}, Varies}));
    else
      V.T = Terms.symbol(
          {{},
           Varies,
           Next.Type->isPointer() ? Pointing::Unknown : Pointing::No});
    if (V.T->base() != Next.Start.T->base())
      M.untrack(Next.Start.T);
    M.store(Next.At, *Next.Type, V);
  }
}

/// The iterations that are left, if the test compares a counter with a bound.
const Term *LoopRunner::countTrips() {
  const Trace::Mark Events = I.U.Out.mark();
  const State Before = M.Now;
  const Term *Counter = Terms.symbol();
  enterIteration(Counter);
  const Term *Test = test();
  M.Now = Before;
  I.U.Out.rewind(Events);

  const bool Negated = Test->Kind == TermKind::Not;
  if (Negated)
    Test = Test->operand(0);
  const bool IsUnequal = Negated && Test->Kind == TermKind::IsZero;
  if (!IsUnequal && Test->Kind != TermKind::IsNegative)
    return Test->is(0) ? Test : nullptr;
  // The loop goes on while Gap is negative, or is not zero.
  const Term *Gap = Test->operand(0);
  if (Negated && !IsUnequal)
    Gap = Terms.add(Terms.multiply(Gap, -1), -1);
  const Term *First = Terms.substitute(Gap, Counter, Terms.constant(0));
  const Term *Step = Terms.divideExactly(Terms.subtract(Gap, First), Counter);
  if (!Step || Step->is(0) || Step->Newest >= Counter->Id ||
      First->Newest >= Counter->Id)
    return nullptr;
  if (IsUnequal)
    return Terms.divide(Terms.multiply(First, -1), Step);
  if (Step->Bounds.High <= 0)
    return nullptr;
  const Term *Trips =
      Terms.divide(Terms.add(Terms.subtract(Step, First), -1), Step);
  return Trips->Bounds.High < 0 ? Terms.constant(0) : Trips;
}

/// Compares the end of an iteration with what was assumed at its head. True if
/// that was wrong, so that the iteration has to be run again.
bool LoopRunner::correctGuesses(const State &Head, const Term *Counter,
                                size_t FirstRead) {
  auto ValueIn = [&](const State &Then, Place At, const DataType &Type) {
    return M.contents(*At.In, Then)
        .read(Terms, *At.In, At.Offset, Type.Size, Type.isPointer())
        .Held;
  };
  bool WasWrong = false;
  for (Carried &Next : Changing)
    if (Next.Step &&
        ValueIn(M.Now, Next.At, *Next.Type).T !=
            Terms.add(ValueIn(Head, Next.At, *Next.Type).T, Next.Step)) {
      Next.Step = nullptr;
      Next.Guess->Direction = 0;
      WasWrong = true;
    }
  for (const Machine::Read &Read : llvm::drop_begin(M.Reads, FirstRead)) {
    const Place At = Read.From;
    if (Read.Written > Counter->Id || At.In->Address->Newest > Counter->Id ||
        At.Offset->Newest >= Counter->Id ||
        // Parallel iterations have no order in which to pass a value on.
        (As.Runs != Loop::Sequential && I.Device->isShared(*At.In)) ||
        &M.contents(*At.In) == &M.contents(*At.In, Head) ||
        llvm::any_of(Changing, [&](const Carried &Next) {
          return Next.At.In == At.In && Next.At.Offset == At.Offset;
        }))
      continue;
    const Value Start = ValueIn(Head, At, *Read.Type);
    const Term *End = ValueIn(M.Now, At, *Read.Type).T;
    if (Start.T == End || End->isUndefined())
      continue;
    const Term *Base = Start.T->base();
    Changing.push_back(
        {At, Read.Type, Start, nullptr, Base && Base == End->base()});
    WasWrong = true;
  }
  return WasWrong;
}

void LoopRunner::runGeneric(const Term *Trips) {
  const State Entry = M.Now;
  const Trace::Mark Events = I.U.Out.mark();
  const size_t JumpsBefore = I.Top->Jumps.size();
  for (unsigned Pass = 1;; ++Pass) {
    Traits Known = {Interval::atLeast(0)};
    if (Trips && Trips->isConstant())
      Known.Bounds.High = Trips->Constant - 1;
    if (I.Device)
      Known.Varies =
          As.Runs == Loop::Sequential ? Counted : I.Device->nextDimension();
    Loop *Node = I.U.Out.keep(Loop{As.Runs, Terms.symbol(Known), Trips, true,
                                   S.getBeginLoc(), M.Within});
    const size_t FirstRead = M.Reads.size();
    const llvm::SaveAndRestore<const Loop *> Inside(M.Within, Node);

    enterIteration(Node->Counter);
    const State Head = M.Now;
    const Term *GoesOn = test();
    Node->Test = GoesOn;
    const bool CanEnd = Trips || !M.Now.Known.proves(GoesOn);
    M.assume(GoesOn);
    runBody();
    if (llvm::any_of(llvm::drop_begin(I.Top->Jumps, JumpsBefore),
                     [](const Jump &J) { return J.Then.Alive; }))
      Node->EndsEarly = true;

    const bool IsWrong =
        M.Now.Alive && correctGuesses(Head, Node->Counter, FirstRead);
    if (!IsWrong && !I.OutOfBudget) {
      finish(Entry, *Node, CanEnd);
      return;
    }
    I.U.Out.rewind(Events);
    I.Top->Jumps.erase(I.Top->Jumps.begin() + JumpsBefore, I.Top->Jumps.end());
    if (I.OutOfBudget)
      return;
    const Store Changed = M.Now.Objects;
    M.Now = Entry;
    if (Pass + 1 >= MaxPasses)
      for (const uint32_t Index : Changed.differences(Entry.Objects)) {
        M.untrackHeld(*M.object(Index));
        M.modify(*M.object(Index))
            .forget(Terms, I.Device ? LoopCarried | Exchanged : 0);
      }
    if (Pass >= MaxPasses)
      return;
    Trips = countTrips();
  }
}

/// Makes the state at the end of the symbolic iteration that after the last
/// one.
void LoopRunner::finish(const State &Entry, const Loop &Node, bool CanEnd) {
  if (!M.Now.Alive) {
    M.Now = Entry;
  } else {
    for (const Carried &Next : Changing)
      if (Next.Step)
        M.store(Next.At, *Next.Type,
                {Terms.add(Next.Start.T,
                           Terms.multiply(
                               Next.Step,
                               Node.Trips ? Node.Trips
                                          : Terms.symbol({Interval::atLeast(0),
                                                          M.Foreign})))});
    for (const uint32_t Index : M.Now.Objects.differences(Entry.Objects))
      if (const Contents *Held = M.Now.Objects.find(Index);
          Held && llvm::any_of(Held->Cells, [](const Cell &C) {
            return !C.SparesPointers && !C.Offset->isConstant();
          }))
        for (Cell &C : M.modify(*M.object(Index)).Cells)
          C.IsSpread |=
              C.Held.T && C.Held.T->base() && C.Offset->mentions(Node.Counter);
  }
  M.Now.Alive &= CanEnd;
}

void LoopRunner::run() {
  for (const Stmt *Part : Parts.Setup)
    I.execute(Part);
  FirstJump = I.Top->Jumps.size();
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

  if (M.Now.Alive) {
    findCarried();
    const Term *Trips = countTrips();
    const bool MayCopy = As.Runs == Loop::Sequential && !As.Privatize;
    uint64_t Apart = 0;
    if (MayCopy && !I.Device && Trips && Trips->isConstant() &&
        Trips->Constant <= MaxUnrolledTrips &&
        I.Unrolled * Trips->Constant <= MaxCopies)
      Apart = Trips->Constant;
    else if (MayCopy && !I.Device && !IsDo && I.Unrolled * 2 <= MaxCopies &&
             I.U.Program.usesGpu(&S))
      Apart = 1;

    const llvm::SaveAndRestore Copies(
        I.Unrolled,
        I.Unrolled * (Apart == 1 ? 2 : std::max<uint64_t>(Apart, 1)));
    bool GoesOn = true;
    for (uint64_t Done = 0; Done < Apart && GoesOn; ++Done)
      GoesOn = runOnce();
    if (Apart > 0 && GoesOn) {
      findCarried();
      Trips = countTrips();
    }
    if (GoesOn && !(Trips && Trips->is(0)))
      runGeneric(Trips);
  }
  I.land<BreakStmt>(FirstJump);
  M.Now.Known = Before;
  if (!M.Within && !I.Device)
    M.Reads.clear();
}

void executeLoop(Interpreter &I, const Stmt &S, const Schedule &As) {
  I.inScope(S.getEndLoc(), [&] { LoopRunner(I, S, As).run(); });
}

} // namespace gputidy
