// Picks the function for each form of expression, and runs the plain ones.

#include "Flow/Accesses.h"
#include "Flow/Arrays.h"
#include "Flow/Calls.h"
#include "Flow/Descriptors.h"
#include "Flow/Destruction.h"
#include "Flow/Exceptions.h"
#include "Flow/Failures.h"
#include "Flow/Operators.h"
#include "Flow/Variables.h"
#include "Flow/Widths.h"
#include "Machine/Arithmetic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace gputidy::flow {

const Term *condition(Interpreter &I, const Expr &E) {
  const Value V = evaluate(I, E);
  const Term *Holds = I.Terms.isTrue(V.T);
  if (V.Status != 0)
    I.Failing.Tested.push_back(V.Status);
  if (I.M.Device)
    for (Object *Block : I.M.Storage.nullableIn(Holds))
      Block->NullTested = true;
  return Holds;
}

static const Term *optionalTerm(Interpreter &I, const Expr *E) {
  return E ? evaluate(I, *E).T : nullptr;
}

static Value unsupported(Interpreter &I, const Expr &E) {
  SmallVector<const Term *> Asked;
  for (const Expr *Operand : E.Operands)
    Asked.push_back(evaluate(I, *Operand).T);
  // It may keep any pointer that it is given.
  for (const Term *Given : Asked)
    I.M.Life.untrack(Given);
  Value Result;
  passOver(I, E, Asked, [&] { Result = I.Mem.unknown(*E.Yields); });
  return Result;
}

static Value pureFunction(Interpreter &I, const Expr &E) {
  auto &Counters = I.Stack.Top->Counters;
  SmallVector<const Term *> Parts;
  if (E.Rank > 0)
    append_range(Parts, Counters);
  const SaveAndRestore Whole(Counters);
  if (!E.has(Expr::Elemental))
    Counters.clear();
  Value Result;
  for (const Expr *Operand : E.Operands) {
    const Value V = evaluate(I, *Operand);
    // The result may hold the address.
    I.M.Life.untrack(V.T);
    Parts.push_back(V.T);
    Result.Reads |= V.Reads;
  }
  Result.T = I.Terms.opaque(opaque::FirstOwn + E.Number, Parts);
  return Result;
}

static Value sizeOf(Interpreter &I, const Expr &E) {
  const Term *Bytes = evaluate(I, *E[0]).T;
  const Scale *&Known = I.Mem.U.Scales[&E];
  if (!Known) {
    SizeOf Written = *E.Measure;
    Written.At = I.M.site(Written.At.Range);
    Known = I.M.Out.keep(
        Scale{I.M.Out.keep(std::move(Written)), E.has(Expr::Counted)});
  }
  return {Bytes, Known};
}

static Value bytes(Interpreter &I, const Expr &E) {
  Machine &M = I.M;
  const Value Count = evaluate(I, *E[0]);
  // A count that has a `sizeof` in it, or that is the array's size in bytes.
  if (E[2] && E.Of->Layout->Size > 1)
    if (const Object *Block = M.Storage.locate(evaluate(I, *E[2]).T).In;
        (Count.Scaled && !Count.Scaled->Divided) ||
        (Block && Block->Size == Count.T))
      M.record(BytesAsElements{M.site(E[0]->Range), BytesAsElements::Length,
                               Block, E.Of->Layout, M.Out.keep(Scale())});
  return {.T = I.Mem
                   .offset({I.Terms.constant(0)}, Count.T, *E.Of,
                           optionalTerm(I, E[1]))
                   .T,
          .HasUnit = true};
}

static Value grid(Interpreter &I, const Expr &E) {
  Loop *Axis = I.M.Device ? I.M.Device->region().Grid[E.Number] : nullptr;
  if (!Axis)
    return I.Mem.unknown(*E.Yields);
  if (E.has(Expr::Size))
    return {Axis->Trips};
  Axis->CounterUsed = true;
  return {Axis->Counter};
}

static Value member(Interpreter &I, const Expr &E) {
  const Value Owner = evaluate(I, *E[0]);
  const Value Address = I.Mem.offset(Owner, E.Number);
  if (E.Named)
    I.Mem.Held.name(Address.T, {E.Named, Owner.T, E.Number, holderAt(*E[0])});
  return Address;
}

static Value offset(Interpreter &I, const Expr &E) {
  const Value Base = evaluate(I, *E[0]);
  Value Index = evaluate(I, *E[1]);
  if (E.has(Expr::Counted))
    I.Mem.noteCount(Index, *E.Of, Base, BytesAsElements::Index, E[1]->Range);
  if (!Index.Wraps)
    noteWidth(I.M, Index, Index.T, *E[1]->Yields, E[1]->Loc);
  if (E.Number > 0)
    I.Mem.observeElement(Index.T, E.Number, *E.Of, *E.Written);
  Value Address = I.Mem.offset(
      Base, E.Op == Operator::Add ? Index.T : I.Terms.multiply(Index.T, -1),
      *E.Of, optionalTerm(I, E[2]));
  // Of two steps, a product is the one that gets large.
  if (Index.Wraps && (!Base.Wraps || hasProduct(Index.Wraps->Exact) ||
                      !hasProduct(Base.Wraps->Exact)))
    Address.Wraps = Index.Wraps;
  return Address;
}

static Value distance(Interpreter &I, const Expr &E) {
  const Term *A = evaluate(I, *E[0]).T;
  const Term *B = evaluate(I, *E[1]).T;
  const Term *Size = E[2] ? evaluate(I, *E[2]).T : I.Mem.sizeOf(*E.Of);
  return {I.Terms.divide(I.Terms.subtract(A, B),
                         Size ? Size : I.Terms.constant(1))};
}

static Value binary(Interpreter &I, const Expr &E) {
  const SaveAndRestore<const Term *> Stale(I.M.Work.StaleValue, nullptr);
  const Value A = evaluate(I, *E[0]);
  const Value B = evaluate(I, *E[1]);
  // It makes sure that the host's copy has kept its own value.
  I.M.Out.ProbesSharedMemory |= E.Op == Operator::NotEqual &&
                                I.M.Work.StaleValue &&
                                is_contained({A.T, B.T}, I.M.Work.StaleValue);
  if (E.Op == Operator::Equal || E.Op == Operator::NotEqual)
    if (const Function *First = I.Mem.functionAt(A);
        const Function *Second = First ? I.Mem.functionAt(B) : nullptr)
      return {I.Terms.boolean(isSame(*First, *Second) ==
                              (E.Op == Operator::Equal))};
  Value Result = applyOperator(I.M, E.Op, A, B, *E.Of);
  Result.HasUnit |= E.has(Expr::ScalesByLiteral);
  noteWidth(I.M, Result, E.Op, A.T, B.T, *E.Of, E.Loc);
  return noteNarrowing(I.M, Result, *E.Yields, E.Loc);
}

static Value conversion(Interpreter &I, const Expr &E) {
  const Value Old = evaluate(I, *E[0]);
  Value New = convert(I.Terms, Old, *E.Of, *E.Yields);
  noteWidth(I.M, New, Old.T, *E.Of, *E.Yields, E.Loc);
  return noteNarrowing(I.M, New, *E.Yields, E.Loc);
}

static Value logical(Interpreter &I, const Expr &E) {
  const bool IsAnd = E.Is == Expr::And;
  const SaveAndRestore Tests(I.M.InCondition, true);
  const Term *Left = condition(I, *E[0]);
  const Term *Right = I.Terms.boolean(IsAnd);
  I.M.Path.branch(
      IsAnd ? Left : I.Terms.negate(Left), [&] { Right = condition(I, *E[1]); },
      [] {});
  return {IsAnd ? I.Terms.both(Left, Right) : I.Terms.either(Left, Right)};
}

static Value select(Interpreter &I, const Expr &E) {
  Value Then = {I.Terms.undefined()};
  Value Else = Then;
  const size_t Tested = I.Failing.Tested.size();
  const Term *Holds = condition(I, *E[0]);
  dropHarmlessTests(I, Tested, [&](const Walker &Skipped) {
    Skipped.walk(E[Holds->is(0) ? 1 : 2]);
  });
  const Term *Gate = I.M.Path.branch(
      Holds, [&] { Then = evaluate(I, *E[1]); },
      [&] { Else = evaluate(I, *E[2]); });
  return choose(I.Terms, Gate, Then, Else);
}

static void setClass(Interpreter &I, const Expr &E) {
  I.Mem.U.Classes[E.Of->Layout] = E.Of;
  I.M.Storage.setVtable(
      evaluate(I, *E[0]).T,
      {E.Of->Layout, I.M.Device ? Site() : I.M.site(E.Loc, E.Range)});
}

static void assembly(Interpreter &I, const Expr &E) {
  static constexpr Cause InlineAssembly = {Reason::Unsupported,
                                           "inline assembly"};
  I.M.record(UnsupportedCode{I.M.site(E.Loc).Loc, InlineAssembly.What});
  if (DeviceRun *Device = I.M.Device) {
    if (E.has(Expr::MayWait))
      Device->passBarrier(I.M.site(E.Loc));
    Device->poll();
    Device->noteLock(E.has(Expr::MayLock));
    Device->miss(&InlineAssembly);
  }
}

/// Returns a value with no term for a node that yields none.
static Value visit(Interpreter &I, const Expr &E) {
  Machine &M = I.M;
  TermPool &Terms = I.Terms;
  switch (E.Is) {
  case Expr::Void:
    break;
  case Expr::Integer:
    return {Terms.constant(E.Number)};
  case Expr::Real:
    return {Terms.real(bit_cast<double>(E.Number))};
  case Expr::String:
    return {Terms.opaque(opaque::String, {Terms.constant(E.Number)},
                         {Interval::atLeast(1)})};
  case Expr::Unknown:
    return I.Mem.unknown(*E.Yields);
  case Expr::Unsupported:
    return unsupported(I, E);
  case Expr::TooDeep:
    M.Steps.stop(TooDeep);
    return I.Mem.unknownAddress();
  case Expr::Opaque:
    return pureFunction(I, E);
  case Expr::SizeOf:
    return sizeOf(I, E);
  case Expr::Bytes:
    return bytes(I, E);
  case Expr::Grid:
    return grid(I, E);

  case Expr::Name:
    return lookUp(I, E);
  case Expr::FunctionAddress:
    return I.Mem.addressOf(*E.Target);
  case Expr::Member:
    return member(I, E);
  case Expr::Rebase: {
    Value Pointer = evaluate(I, *E[0]);
    if (!Pointer.T->is(0))
      Pointer.T = Terms.add(Pointer.T, E.Number);
    return Pointer;
  }
  case Expr::Offset:
    return offset(I, E);
  case Expr::Distance:
    return distance(I, E);
  case Expr::Cast:
    return castPointer(M, evaluate(I, *E[0]), *E.Of, *E.Yields);
  case Expr::Escape: {
    const Term *Address = evaluate(I, *E[0]).T;
    M.Unseen.escape(Address);
    return {Address, nullptr, E[0]->Yields->Layout};
  }

  case Expr::Binary:
    return binary(I, E);
  case Expr::Convert:
    return conversion(I, E);
  case Expr::Not:
    return {Terms.negate(condition(I, *E[0]))};
  case Expr::And:
  case Expr::Or:
    return logical(I, E);
  case Expr::Select:
    return select(I, E);

  case Expr::Load:
    return load(I, E);
  case Expr::Store:
    return store(I, E);
  case Expr::Update:
    return update(I, E);
  case Expr::Copy:
    return copy(I, E);
  case Expr::Zero:
    if (const Place At = M.Storage.locate(evaluate(I, *E[0]).T))
      M.Storage.zero(At, E[1] ? evaluate(I, *E[1]).T : I.Mem.sizeOf(*E.Of));
    break;
  case Expr::Forget:
    forget(I, E);
    break;

  case Expr::Sequence: {
    Value Last;
    for (const Expr *Step : E.Operands)
      Last = evaluate(I, *Step);
    return Last;
  }
  case Expr::Block:
    execute(I, *E.Code);
    return E[0] ? evaluate(I, *E[0]) : Value();
  case Expr::Cleanup:
    return I.Stack.fullExpression(E.Loc, [&] { return evaluate(I, *E[0]); });
  case Expr::Temporary:
    return createTemporary(I, E);
  case Expr::Throw:
    evaluateThrow(I, E);
    break;
  case Expr::Stop:
    M.Path.end();
    break;

  case Expr::Call:
    return evaluateCall(I, *E.Site);
  case Expr::Launch:
    evaluateLaunch(I, E);
    break;
  case Expr::Allocate:
    return evaluateAllocate(I, E);
  case Expr::New:
    return evaluateNew(I, E);
  case Expr::Delete:
    deleteObject(I, I.Mem, evaluate(I, *E[0]),
                 {M.site(E.Written->Range), E.Of, E.Target, E.has(Expr::Array),
                  E.has(Expr::Global), E.Written});
    break;
  case Expr::Destroy:
    destroy(I, I.Mem, evaluate(I, *E[0]), *E.Of, M.site(E.Loc));
    break;
  case Expr::SetClass:
    setClass(I, E);
    break;

  case Expr::Assembly:
    assembly(I, E);
    break;
  case Expr::Poll:
    I.Mem.poll();
    break;
  case Expr::Wait:
    if (!M.Device)
      M.Order.wait(M.Gpu.stream().On);
    break;

  case Expr::Bind:
  case Expr::Nowhere:
  case Expr::Described:
  case Expr::Section:
  case Expr::Layout:
  case Expr::Rebound:
  case Expr::Packed:
    return locate(I, E);
  case Expr::Triplet:
    llvm_unreachable("a triplet outside a section");
  case Expr::Extent:
  case Expr::LowerBound:
  case Expr::ByteSize:
    return inquire(I, E);
  case Expr::IsPresent: {
    const Term *IsPresent = lookUp(I, *E.Named).IsPresent;
    return {IsPresent ? IsPresent : Terms.boolean(true)};
  }
  case Expr::ForEach:
    forEachElement(I, locate(I, *E[0]), E.Loc, [&] { evaluate(I, *E[1]); });
    break;
  case Expr::Point:
    point(I, E);
    break;
  case Expr::AllocateArray:
    return allocateArray(I, E);
  case Expr::Reallocate:
    reallocate(I, E);
    break;
  case Expr::Deallocate:
    deallocate(I, evaluate(I, *E[0]), *E.Named, M.site(E.Loc));
    break;
  }
  return {};
}

Value evaluate(Interpreter &I, const Expr &E) {
  const SaveAndRestore Deeper(I.M.Steps.Nesting, I.M.Steps.Nesting + 1);
  if (!I.M.Steps.step())
    return I.Mem.unknownAddress();
  const Value Result = visit(I, E);
  return Result.T ? Result : Value{I.Terms.undefined()};
}

} // namespace gputidy::flow
