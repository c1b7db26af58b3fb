// A map is taken to be an array of its entries, with a key as the index. Any
// member that is not followed here makes them unknown.

#include "Flow/Library/Containers.h"
#include "Flow/Library/UnknownCalls.h"

using namespace llvm;

namespace gputidy::flow {

using api::Operation;

/// From one value to the next. That leaves room for any key and any value.
constexpr int64_t EntryBytes = int64_t{1} << 20;

/// The index for a key of type T, which is at an address if it is a string
/// object. Null if it is not followed.
static const Term *indexOf(Memory &Mem, const Value &Given, const Type &T) {
  const bool IsLiteral = Given.T->isOpaque(opaque::String);
  if (!IsLiteral && !T.is(api::Shape::Text) && !T.isIntegerOrEnum() &&
      !T.isPointer())
    return nullptr;
  const Term *Key =
      T.is(api::Shape::Text) ? charactersOf(Mem, Given, T) : Given.T;
  if (Key->isUndefined())
    return nullptr;
  Mem.M.Life.untrack(Key);
  if (Key->isOpaque(opaque::String))
    return Mem.Terms.constant(Key->Id);
  return Key->isConstant() && isInt<32>(Key->Constant)
             ? Key
             : Mem.Terms.opaque(opaque::Bytes, {Key});
}

static const Term *indexOfArgument(const Invocation &Call) {
  const Type &T = Call.type(0);
  return indexOf(
      Call.Mem, T.isAggregate() ? Value(Call.Arguments[0]) : Call.scalar(0), T);
}

static Value valueAt(const Handle &Self, const Term *Index) {
  TermPool &Terms = Self.Mem.Terms;
  return {Terms.add(Self.pointer().T, Terms.multiply(Index, EntryBytes))};
}

/// Whether every path has stored something in the value.
static bool isSet(Machine &M, const Value &Slot) {
  const Place At = M.Storage.locate(Slot.T);
  return At && any_of(M.Storage.contents(*At.In).Cells, [&](const Cell &C) {
           return C.Held.T && C.Offset == At.Offset &&
                  C.Held.T->Kind != TermKind::Choice;
         });
}

/// Where the values start, in the order of their indices. Nothing unless the
/// map was seen empty, and all that was stored since is known.
static std::optional<SmallVector<int64_t>> listValues(Machine &M,
                                                      const Object &Entries) {
  const Contents &Held = M.Storage.contents(Entries);
  if (Entries.Allocator.empty() || Held.Rest != Entries.Address)
    return std::nullopt;
  SmallVector<int64_t> Starts;
  for (const Cell &C : Held.Cells) {
    if (!C.Offset->isConstant() || C.Size >= EntryBytes ||
        (C.Held.T && C.Held.T->Kind == TermKind::Choice))
      return std::nullopt;
    Starts.push_back(C.Offset->Constant - mod(C.Offset->Constant, EntryBytes));
  }
  sort(Starts);
  Starts.erase(unique(Starts), Starts.end());
  return Starts;
}

static const Term *has(const Handle &Self, const Value &Slot,
                       const Invocation &Call) {
  if (isSet(Call.M, Slot))
    return Call.Terms.boolean(true);
  const Term *IsThere = nullptr;
  // The program may learn by it what kind of memory a key is.
  Call.M.Unseen.unfollowed(
      causeOfCall(Call), {Self.Address.T, Call.scalar(0).T},
      [&] { IsThere = Call.Terms.isTrue(Call.Terms.symbol()); });
  return IsThere;
}

/// Of the pairs that an iterator leads to; null if it leads to none.
static const Field *valueField(const Type &Iterator) {
  const Type *Pair = Iterator.element();
  return Pair && Pair->Layout->Fields.size() == 2 ? &Pair->Layout->Fields.back()
                                                  : nullptr;
}

/// An iterator holds the address of its pair, which is null at the end.
static const Term *pairAt(Machine &M, const Term *Slot, const Field &Second) {
  const Term *Pair = M.Terms.add(Slot, -static_cast<int64_t>(Second.Offset));
  M.Path.assume(M.Terms.isTrue(Pair));
  return Pair;
}

void advanceEntry(const Handle &Iterator) {
  Machine &M = Iterator.Mem.M;
  const Field *Second = valueField(Iterator.Is);
  const Place At = M.Storage.locate(Iterator.pointer().T);
  const auto Starts = Second && At && At.Offset->isConstant()
                          ? listValues(M, *At.In)
                          : std::nullopt;
  if (!Starts) {
    if (At)
      M.Storage.forget({At.In, M.Terms.symbol()}, nullptr);
    return Iterator.setPointer(Iterator.Mem.unknownAddress());
  }
  const auto *Next = upper_bound(
      *Starts, At.Offset->Constant + static_cast<int64_t>(Second->Offset));
  Iterator.setPointer(
      {Next == Starts->end()
           ? M.Terms.constant(0)
           : pairAt(M, M.Terms.add(At.In->Address, *Next), *Second)});
}

/// A loop passes the few entries of a map that is known. Of another map, it
/// starts with the oldest, and what it does to the others is not followed.
static std::optional<Value> begin(const Handle &Self, const Field &Second,
                                  const Invocation &Call) {
  Machine &M = Call.M;
  const Place Entries = M.Storage.locate(Self.pointer().T);
  // With no variable for the iterator, the program wants the least key.
  const Place Iterator =
      Call.ResultAddress.T ? M.Storage.locate(Call.ResultAddress.T) : Place();
  if (!Entries || M.Device || !Iterator || Iterator.In->Name.empty())
    return std::nullopt;
  M.Life.untrackHeld(*Entries.In);
  if (const auto Starts = listValues(M, *Entries.In);
      Starts && !Starts->empty() && Starts->size() <= MaxUnrolledTrips &&
      !M.Within)
    return yieldPointer(
        Call,
        {pairAt(M, M.Terms.add(Entries.In->Address, Starts->front()), Second)});
  const auto &Cells = M.Storage.contents(*Entries.In).Cells;
  const auto *Oldest = find_if(Cells, [](const Cell &C) {
    return C.Held.T && C.Held.T->base() && C.Offset->isConstant();
  });
  if (!Second.Type->isPointer() || Oldest == Cells.end())
    return std::nullopt;
  const Cell Kept = *Oldest;
  Self.setPointer(Call.Mem.unknownAddress());
  const Term *Slot = Call.Terms.add(Self.pointer().T, Kept.Offset);
  Call.Mem.write({Slot}, *Second.Type, Kept.Held);
  return yieldPointer(Call, {pairAt(M, Slot, Second)});
}

/// Adds a pointer, which is given after its key or in a pair with it. The map
/// is taken to lack the key, unless it is known to have it.
static bool insert(const Handle &Self, const Invocation &Call) {
  Memory &Mem = Call.Mem;
  const Term *Index = nullptr;
  Value Pointer;
  const Record *Pair = Call.type(0).Class;
  if (Call.Arguments.size() == 2 && Call.type(1).isPointer()) {
    Index = indexOfArgument(Call);
    Pointer = Call.scalar(1);
  } else if (Call.Arguments.size() == 1 && Pair && Pair->Members.size() >= 2 &&
             Pair->Members.back().Is->isPointer()) {
    const Type &Key = *Pair->Members[Pair->Members.size() - 2].Is;
    const Value &Given = Call.Arguments[0];
    Index = indexOf(
        Mem, Key.isAggregate() ? Given : Mem.read(Given, *Key.Layout), Key);
    Pointer = Mem.read(Mem.offset(Given, Pair->Members.back().Offset),
                       Mem.AddressLayout);
  }
  if (!Index || !Call.M.Storage.locate(Pointer.T) ||
      !isGpuMemory(Call.M.Storage.locate(Pointer.T).In->Where))
    return false;
  // The map may hold an owner that is made of the pointer.
  Call.M.Life.untrack(Pointer.T);
  if (const Value Slot = valueAt(Self, Index); !isSet(Call.M, Slot))
    Mem.write(Slot, Mem.AddressLayout, Pointer);
  return true;
}

std::optional<Value> callMap(const Handle &Self, const Invocation &Call) {
  const Function &F = *Call.Target;
  if (F.Is == Function::Constructor && Call.Arguments.empty() &&
      !Call.M.Device) {
    Self.setPointer(
        {Call.M.Storage
             .create({.Allocator = Self.Class.Row->Name}, Fresh::Unknown)
             ->Address});
    return Self.Address;
  }
  if (F.Does == Operation::End && Call.Arguments.empty())
    return yieldPointer(Call, {Call.Terms.constant(0)});
  const Field *Second = valueField(*F.Result);
  if (F.Does == Operation::Begin && Call.Arguments.empty() && Second)
    return begin(Self, *Second, Call);
  if (F.Does == Operation::Insert && Call.Source && Call.Source->IsDiscarded &&
      !Call.Arguments.empty() && insert(Self, Call))
    return Call.result();
  const bool Indexes = F.Does == Operation::Index && F.Result->isReference();
  const bool Finds = F.Does == Operation::Find && Second;
  const Term *Index = Call.Arguments.size() == 1 &&
                              (Indexes || Finds || F.Does == Operation::Has)
                          ? indexOfArgument(Call)
                          : nullptr;
  if (!Index)
    return std::nullopt;
  const Value Slot = valueAt(Self, Index);
  if (Indexes)
    return Slot;
  const Term *IsThere = has(Self, Slot, Call);
  return Finds
             ? yieldPointer(Call, {Call.Terms.choice(
                                      IsThere, pairAt(Call.M, Slot.T, *Second),
                                      Call.Terms.constant(0))})
             : Value{IsThere};
}

} // namespace gputidy::flow
