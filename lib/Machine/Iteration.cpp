#include "Machine/Iteration.h"
#include "Machine/Arithmetic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace gputidy {

constexpr int64_t MaxUnrolledTrips = 4;
// The most copies of a statement that nested loops make together.
constexpr uint64_t MaxCopies = 16;

/// Runs the next iteration as it is. False if the loop has ended before it.
bool Iteration::runOnce() {
  const Term *GoesOn = test();
  if (!M.Now.Alive || M.Now.Known.refutes(GoesOn))
    return false;
  M.assume(GoesOn);
  runBody();
  return M.Now.Alive;
}

void Iteration::enterIteration(const Term *Counter) {
  for (const Carried &Next : Changing) {
    Value V = {nullptr, nullptr, Next.Start.Element, Next.Start.Reads};
    const Variance Varies = Run.Device ? Next.Start.T->Varies | LoopCarried : 0;
    if (Next.Step)
      V.T = Terms.add(Next.Start.T, Terms.multiply(Next.Step, Counter));
    else if (Next.Type->isPointer() && Next.StaysInObject)
      V.T = Terms.add(Next.Start.T, Terms.symbol({{}, Varies}));
    else
      V.T = Terms.symbol(
          {{},
           Varies,
           Next.Type->isPointer() ? Pointing::Unknown : Pointing::No});
    // What a loop computes is no free input: doubling keeps a size round.
    if (!Next.Step && !Run.Device && Next.Type->Kind == DataType::Integer)
      V.T = Terms.opaque(clang::BO_Comma, {V.T});
    if (V.T->base() != Next.Start.T->base())
      M.untrack(Next.Start.T);
    M.store(Next.At, *Next.Type, V);
  }
}

/// The iterations that are left, if the test compares a counter with a bound.
const Term *Iteration::countTrips() {
  const Trace::Mark Events = M.Out.mark();
  const State Before = M.Now;
  const Term *Counter = Terms.symbol();
  enterIteration(Counter);
  const Term *Test = test();
  M.Now = Before;
  M.Out.rewind(Events);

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
bool Iteration::correctGuesses(const State &Head, const Term *Counter,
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
      if (Next.Direction)
        *Next.Direction = 0;
      WasWrong = true;
    }
  for (const Machine::Read &Read : drop_begin(M.Reads, FirstRead)) {
    const Place At = Read.From;
    if (Read.Written > Counter->Id || At.In->Address->Newest > Counter->Id ||
        At.Offset->Newest >= Counter->Id ||
        // Parallel iterations have no order in which to pass a value on.
        (As.Runs != Loop::Sequential && Run.Device->isShared(*At.In)) ||
        &M.contents(*At.In) == &M.contents(*At.In, Head) ||
        any_of(Changing, [&](const Carried &Next) {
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

void Iteration::runGeneric(const Term *Trips) {
  const State Entry = M.Now;
  const Trace::Mark Events = M.Out.mark();
  const size_t JumpsBefore = countJumps();
  for (unsigned Pass = 1;; ++Pass) {
    Traits Known = {Interval::atLeast(0)};
    if (Trips && Trips->isConstant())
      Known.Bounds.High = Trips->Constant - 1;
    if (Run.Device)
      Known.Varies =
          As.Runs == Loop::Sequential ? Counted : Run.Device->nextDimension();
    Loop *Node = M.Out.keep(
        Loop{As.Runs, Terms.symbol(Known), Trips, true, Loc, M.Within});
    const size_t FirstRead = M.Reads.size();
    const SaveAndRestore<const Loop *> Inside(M.Within, Node);

    enterIteration(Node->Counter);
    const State Head = M.Now;
    const Term *GoesOn = test();
    Node->Test = GoesOn;
    const bool CanEnd = Trips || !M.Now.Known.proves(GoesOn);
    M.assume(GoesOn);
    runBody();
    if (hasOpenJump(JumpsBefore))
      Node->EndsEarly = true;

    const bool IsWrong =
        M.Now.Alive && correctGuesses(Head, Node->Counter, FirstRead);
    if (!IsWrong && !M.StoppedBy) {
      finish(Entry, *Node, CanEnd);
      return;
    }
    M.Out.rewind(Events);
    dropJumps(JumpsBefore);
    if (M.StoppedBy)
      return;
    const Store Changed = M.Now.Objects;
    M.Now = Entry;
    if (Pass + 1 >= MaxPasses)
      M.unfollowed(&TooManyPasses, {}, [&] {
        for (const uint32_t Index : Changed.differences(Entry.Objects)) {
          M.untrackHeld(*M.object(Index));
          M.modify(*M.object(Index))
              .forget(Terms, Run.Device ? LoopCarried | Exchanged : 0);
        }
      });
    if (Pass >= MaxPasses) {
      M.SkippedBy = &TooManyPasses;
      if (Run.Device)
        Run.Device->miss(&TooManyPasses);
      return;
    }
    Trips = countTrips();
  }
}

/// Makes the state at the end of the symbolic iteration that after the last
/// one.
void Iteration::finish(const State &Entry, const Loop &Node, bool CanEnd) {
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
          Held && any_of(Held->Cells, [](const Cell &C) {
            return !C.SparesPointers && !C.Offset->isConstant();
          }))
        for (Cell &C : M.modify(*M.object(Index)).Cells)
          C.IsSpread |=
              C.Held.T && C.Held.T->base() && C.Offset->mentions(Node.Counter);
  }
  M.Now.Alive &= CanEnd;
}

void Iteration::iterate() {
  findCarried();
  const Term *Trips = countTrips();
  const bool MayCopy = As.Runs == Loop::Sequential && !As.Privatize;
  uint64_t Apart = 0;
  if (MayCopy && !Run.Device && Trips && Trips->isConstant() &&
      Trips->Constant <= MaxUnrolledTrips &&
      Run.Unrolled * Trips->Constant <= MaxCopies)
    Apart = Trips->Constant;
  else if (MayCopy && !Run.Device && Run.Unrolled * 2 <= MaxCopies &&
           wantsFirstApart())
    Apart = 1;

  const SaveAndRestore Copies(
      Run.Unrolled,
      Run.Unrolled * (Apart == 1 ? 2 : std::max<uint64_t>(Apart, 1)));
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

} // namespace gputidy
