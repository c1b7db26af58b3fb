// A map is taken to be an array of its entries, with a key as the index. Any
// member that is not followed here makes them unknown.

#include "Flow/Library/Containers.h"
#include "Flow/Library/UnknownCalls.h"

using namespace llvm;

namespace gputidy::flow {

using api::Operation;

/// The bytes that are left for a key before each value.
constexpr int64_t KeyBytes = 64;

/// The index for the call's first argument; null if it is not followed.
static const Term *indexOfKey(const Invocation &Call) {
  const Type &T = Call.type(0);
  const bool IsText = T.is(api::Shape::Text);
  if (!IsText && !T.isIntegerOrEnum() && !T.isPointer())
    return nullptr;
  const Term *Key = IsText ? charactersOf(Call, 0) : Call.scalar(0).T;
  if (Key->isUndefined())
    return nullptr;
  Call.M.Life.untrack(Key);
  if (Key->isOpaque(opaque::String))
    return Call.Terms.constant(Key->Id);
  return Key->isConstant() && isInt<32>(Key->Constant)
             ? Key
             : Call.Terms.opaque(opaque::Bytes, {Key});
}

static Value valueAt(const Handle &Self, const Term *Index, uint64_t Size) {
  TermPool &Terms = Self.Mem.Terms;
  return {
      Terms.add(Self.pointer().T,
                Terms.multiply(Index, static_cast<int64_t>(Size) + KeyBytes))};
}

/// An iterator holds the address of its pair, which is null at the end.
static std::optional<Value> find(const Handle &Self, const Term *Index,
                                 const Invocation &Call) {
  const Type *Pair = Call.Target->Result->element();
  if (!Pair || Pair->Layout->Fields.empty())
    return std::nullopt;
  Machine &M = Call.M;
  const Field &Second = Pair->Layout->Fields.back();
  const Value Slot = valueAt(Self, Index, Second.Type->Size);
  const Place At = M.Storage.locate(Slot.T);
  const Term *IsThere = nullptr;
  // The program may learn by it what kind of memory a key is.
  M.Unseen.unfollowed(
      causeOfCall(Call), {Self.Address.T, Call.scalar(0).T},
      [&] { IsThere = Call.Terms.isTrue(Call.Terms.symbol()); });
  if (At && any_of(M.Storage.contents(*At.In).Cells, [&](const Cell &C) {
        return C.Held.T && C.Offset == At.Offset &&
               C.Held.T->Kind != TermKind::Choice;
      }))
    IsThere = Call.Terms.boolean(true);
  const Term *Entry =
      Call.Terms.add(Slot.T, -static_cast<int64_t>(Second.Offset));
  M.Path.assume(Call.Terms.isTrue(Entry));
  return yieldPointer(
      Call, {Call.Terms.choice(IsThere, Entry, Call.Terms.constant(0))});
}

/// A loop over the map starts with its oldest entry, which stands for all. What
/// the loop does to the others is not followed.
static std::optional<Value> begin(const Handle &Self, const Invocation &Call) {
  Machine &M = Call.M;
  const Type *Pair = Call.Target->Result->element();
  const Place Entries = M.Storage.locate(Self.pointer().T);
  if (!Pair || Pair->Layout->Fields.empty() || !Entries || M.Device)
    return std::nullopt;
  const Field &Second = Pair->Layout->Fields.back();
  const auto &Cells = M.Storage.contents(*Entries.In).Cells;
  const auto *Oldest = find_if(Cells, [](const Cell &C) {
    return C.Held.T && C.Held.T->base() && C.Offset->isConstant();
  });
  if (!Second.Type->isPointer() || Oldest == Cells.end())
    return std::nullopt;
  const Cell Kept = *Oldest;
  M.Life.untrackHeld(*Entries.In);
  Self.setPointer(Call.Mem.unknownAddress());
  const Term *Slot = Call.Terms.add(Self.pointer().T, Kept.Offset);
  Call.Mem.write({Slot}, *Second.Type, Kept.Held);
  const Term *Entry =
      Call.Terms.add(Slot, -static_cast<int64_t>(Second.Offset));
  M.Path.assume(Call.Terms.isTrue(Entry));
  return yieldPointer(Call, {Entry});
}

std::optional<Value> callMap(const Handle &Self, const Invocation &Call) {
  const Function &F = *Call.Target;
  if (F.Does == Operation::End && Call.Arguments.empty())
    return yieldPointer(Call, {Call.Terms.constant(0)});
  if (F.Does == Operation::Begin && Call.Arguments.empty())
    return begin(Self, Call);
  const bool Indexes = F.Does == Operation::Index && F.Result->isReference();
  const Term *Index =
      Call.Arguments.size() == 1 && (Indexes || F.Does == Operation::Find)
          ? indexOfKey(Call)
          : nullptr;
  if (!Index)
    return std::nullopt;
  return Indexes ? valueAt(Self, Index, F.Result->Inner->Layout->Size)
                 : find(Self, Index, Call);
}

} // namespace gputidy::flow
