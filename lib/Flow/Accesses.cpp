#include "Flow/Accesses.h"
#include "Flow/Arrays.h"
#include "Flow/Formulas.h"
#include "Flow/Operators.h"
#include "Machine/Descriptions.h"
#include "Machine/PresentTable.h"

using namespace llvm;

namespace gputidy::flow {

void passOver(Interpreter &I, const Expr &E, ArrayRef<const Term *> Asked,
              function_ref<void()> Step) {
  const Cause *&Why = I.Mem.U.Causes[&E];
  if (!Why)
    Why = I.M.Out.keep(Cause{Reason::Unsupported, E.Text});
  I.M.record(UnsupportedCode{I.M.site(E.Loc).Loc, E.Text});
  I.M.Unseen.unfollowed(Why, Asked, Step);
}

/// Accounts for the copy that the compiler makes in the place of a host's
/// access to device memory. Returns whether it makes one.
static bool transfers(Interpreter &I, const Expr &Access, const Reference &Data,
                      const Spelling *As) {
  Machine &M = I.M;
  if (!Access.has(Expr::Transfers) || !As || M.Device ||
      I.Mem.Here.IsOnEitherSide)
    return false;
  const Place Start = M.Storage.locate(Data.T);
  if (!Start || !isDeviceOnly(Start.In->Where))
    return Start && Start.In->IsDeviceAddress;
  const Site At = M.site(As->Range);
  const Term *Bytes = bytesOf(I.Mem, Data, *Access.Yields);
  M.Order.wait(M.Gpu.stream().On);
  if (M.Life.checkAlive(*Start.In, At, FreedUse::ByCall))
    noteAccData(M, {{Data.T}, Bytes, At}, "=", {Start, nullptr, As->Root},
                {.Bytes = Bytes, .HasUnit = true});
  return true;
}

/// Calls Visit with the address of the current element, and with what to record
/// of the access.
static void
atElement(Interpreter &I, const Expr &Access, const Reference &Data,
          function_ref<void(const Value &, const Spelling *)> Visit) {
  auto AtCounters = [&] {
    Value Address = Data;
    Address.IsFromNull = Data.isNull();
    for (const auto [Along, Counter] : zip(Data.Shape, I.Stack.Top->Counters))
      Address.T =
          I.Terms.add(Address.T, I.Terms.multiply(Counter, Along.Stride));
    Visit(Address, transfers(I, Access, Data, Access.Written) ? nullptr
                                                              : Access.Written);
  };
  if (Data.Shape.empty() || Data.Shape.size() == I.Stack.Top->Counters.size())
    AtCounters();
  else
    forEachElement(I, Data,
                   Access.Written ? Access.Written->Range.Begin : Location(),
                   AtCounters);
}

static bool isPlain(const Expr &Access) {
  return Access[0]->Rank == 0 && !Access.has(Expr::Transfers) &&
         Access.Yields->Is != Type::Struct;
}

/// The members of a struct that is loaded or stored as a whole are not
/// followed.
static Value accessStruct(Memory &Mem, const Value &Address, const Type &T,
                          const Spelling *As, const Value *Stored) {
  Machine &M = Mem.M;
  Value Result = {Mem.Terms.symbol({{}, M.Foreign})};
  if (const Place At = M.Storage.locate(Address.T))
    Result.Reads = Mem.observe(At, As, {T.Layout->Size, Stored});
  else
    Mem.missAccess(Address, As);
  M.Storage.forEachPlace(Address.T, [&](Place At) {
    if (Stored)
      M.Storage.forget(At, Mem.sizeOf(T));
    else
      M.Life.untrackHeld(*At.In);
  });
  return Result;
}

Value load(Interpreter &I, const Expr &Load) {
  const Type &T = *Load.Yields;
  if (isPlain(Load)) {
    const Value Address = evaluate(I, *Load[0]);
    const Value Held = I.Mem.read(Address, *T.Layout, Load.Written);
    const Variable *Named = T.Is == Type::Integer && Held.T->isLoad()
                                ? holderAt(*Load[0])
                                : nullptr;
    if (!Named)
      return Held;
    const int64_t Offset = Load[0]->Number;
    return withFormula(
        I,
        Load[0]->Is == Expr::Member
            ? Slot{Named, I.Terms.add(Address.T, -Offset), Offset}
            : Slot{Named},
        Held);
  }
  Value Result;
  atElement(I, Load, locate(I, *Load[0]),
            [&](const Value &Address, const Spelling *As) {
              Result = T.Is == Type::Struct
                           ? accessStruct(I.Mem, Address, T, As, nullptr)
                           : I.Mem.read(Address, *T.Layout, As);
            });
  return Result.T ? Result : I.Mem.unknown(T);
}

static void name(Machine &M, const Expr &Change, const Value &V) {
  nameValue(M, V, Change.Text, !Change.Yields->isPointerTo(Type::Void),
            Change.has(Expr::Local));
}

Value store(Interpreter &I, const Expr &Store) {
  const Type &T = *Store.Yields;
  const Value V = evaluate(I, *Store[1]);
  const Reference To = locate(I, *Store[0]);
  name(I.M, Store, V);
  atElement(I, Store, To, [&](const Value &Address, const Spelling *As) {
    if (T.Is == Type::Struct)
      accessStruct(I.Mem, Address, T, As, &V);
    else
      I.Mem.write(Address, *T.Layout, V, As);
  });
  return Store.has(Expr::YieldsPlace) ? To : V;
}

Value update(Interpreter &I, const Expr &Update) {
  const Type &T = *Update.Yields;
  const Value By = evaluate(I, *Update[1]);
  const Value Address = evaluate(I, *Update[0]);
  const Value Old = I.Mem.read(Address, *T.Layout, Update.Written);
  Value New;
  if (T.isPointer())
    New = I.Mem.offset(
        Old, I.Terms.multiply(By.T, Update.Op == Operator::Add ? 1 : -1),
        *T.Inner, Update[2] ? evaluate(I, *Update[2]).T : nullptr);
  else
    New = convert(I.Terms,
                  applyOperator(I.M, Update.Op,
                                convert(I.Terms, Old, T, *Update.Of), By,
                                *Update.Of),
                  *Update.Of, T);
  // Setting or clearing fixed bits gives the same result in any order.
  if ((Update.Op == Operator::BitOr || Update.Op == Operator::BitAnd) &&
      By.T->Varies == 0)
    New.Reads = 0;
  name(I.M, Update, New);
  I.Mem.write(Address, *T.Layout, New, Update.Written);
  return Update.has(Expr::YieldsPlace) ? Address
         : Update.has(Expr::YieldsOld) ? Old
                                       : New;
}

Value copy(Interpreter &I, const Expr &Copy) {
  const Value From = evaluate(I, *Copy[1]);
  const Value To = evaluate(I, *Copy[0]);
  const bool IsUpload = transfers(I, Copy, To, Copy.Written);
  if (const Place Target = IsUpload ? I.M.Storage.locate(To.T) : Place())
    Target.In->FilledAt = I.M.site(Copy.Written->Range);
  I.Mem.copy(To, From, I.Mem.sizeOf(*Copy.Of), Copy.Of->Layout,
             IsUpload ? nullptr : Copy.Written, Copy.WrittenSource);
  return To;
}

void forget(Interpreter &I, const Expr &Forget) {
  Machine &M = I.M;
  const Reference Data = locate(I, *Forget[0]);
  const Term *Bytes = Forget.Of ? I.Mem.sizeOf(*Forget.Of) : nullptr;
  if (Forget.Number != 0)
    Bytes = I.Terms.constant(Forget.Number);
  auto Run = [&] {
    if (Forget.has(Expr::OnlyHeld))
      M.Storage.forEachPlace(Data.T,
                             [&](Place At) { M.Life.untrackHeld(*At.In); });
    else if (!Forget.has(Expr::OnlyItself))
      I.Mem.forget(Data, Bytes);
    if (Forget.has(Expr::Untracks) || Forget.has(Expr::OnlyItself))
      M.Life.untrack(Data.T);
  };
  if (Forget.has(Expr::OverLimit))
    M.Unseen.unfollowed(&TooManyElements, {}, Run);
  else if (!Forget.Text.empty())
    passOver(I, Forget, {}, Run);
  else
    Run();
}

} // namespace gputidy::flow
