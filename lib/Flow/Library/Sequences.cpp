// The members of vectors, queues and spans. A vector keeps one block from its
// first element on. Once it has grown, the size of that block is unknown.

#include "Flow/Destruction.h"
#include "Flow/Framework/Dispatch.h"
#include "Flow/Library/Containers.h"
#include "Flow/Library/UnknownCalls.h"
#include "Machine/Descriptions.h"

using namespace llvm;

namespace gputidy::flow {

using api::Operation;

namespace {

class Sequence {
public:
  Sequence(const Handle &Self, const Invocation &Call)
      : Self(Self), Call(Call), Mem(Call.Mem), M(Call.M), Terms(Call.Terms) {}

  void construct() const;
  void constructView() const;
  void identify() const;
  void release() const;
  std::optional<Value> run(Operation Does) const;

private:
  const Term *count(const Handle &Of) const;
  void setCount(const Handle &Of, const Term *Count) const;
  const Term *unknownCount() const { return Mem.unknown(*Mem.U.Source.Size).T; }
  const Term *bytes(const Term *Count) const {
    return Mem.offset({Terms.constant(0)}, Count, Self.element()).T;
  }
  const Term *requestedCount() const;
  Value callAllocator(const Function &F, ArrayRef<Value> Arguments) const;
  void allocate(const Term *Count) const;
  void fill() const;
  void resize(const Term *Count) const;
  void append() const;
  void dropElements() const;
  void exchange(const Handle &Other) const;

  const Handle &Self;
  const Invocation &Call;
  Memory &Mem;
  Machine &M;
  TermPool &Terms;
};

} // namespace

/// A span of a fixed extent has no room for its count.
static bool holdsCount(const Handle &Of) {
  return Of.Is.Layout->Size > Of.Mem.AddressLayout.Size;
}

const Term *Sequence::count(const Handle &Of) const {
  return holdsCount(Of) ? Mem.read(Of.second(), Mem.CountLayout, Of.Use).T
                        : unknownCount();
}

void Sequence::setCount(const Handle &Of, const Term *Count) const {
  if (holdsCount(Of))
    Mem.write(Of.second(), Mem.CountLayout, {Count});
}

/// How many elements a constructor, `resize` or `assign` asks for.
const Term *Sequence::requestedCount() const {
  if (Call.Arguments.empty())
    return Terms.constant(0);
  const size_t Index =
      Self.Class.Row->CountsLast && Call.Target->Is == Function::Constructor
          ? Call.Arguments.size() - 1
          : 0;
  const Type &T = Call.type(Index);
  if (T.isInteger())
    return Call.scalar(Index).T;
  if (T.Count && Call.Arguments.size() == 1)
    return Terms.constant(*T.Count);
  if (T.container() && T.container()->Row->Is <= api::Shape::View)
    return count({Mem, Call.Arguments[0], T});
  const std::optional<Value> First = Call.pointer(0);
  if (!First || Call.Arguments.size() < 2)
    return unknownCount();
  if (Call.type(1).isInteger())
    return Call.scalar(1).T;
  const std::optional<Value> Last = Call.pointer(1);
  const Term *Size = T.element() ? Mem.sizeOf(*T.element()) : nullptr;
  return Last && Size ? Terms.divide(Terms.subtract(Last->T, First->T), Size)
                      : unknownCount();
}

Value Sequence::callAllocator(const Function &F,
                              ArrayRef<Value> Arguments) const {
  Invocation Request = Call.inner(
      &F, Self.Class.UsesOperators ? Arguments.take_front(1) : Arguments);
  if (!Self.Class.UsesOperators)
    Request.This = Mem.unknownAddress();
  return Call.By.call(Request);
}

void Sequence::allocate(const Term *Count) const {
  Value Start;
  if (Self.Class.Allocate && !Count->is(0)) {
    Start = callAllocator(*Self.Class.Allocate,
                          Self.Class.UsesOperators
                              ? Value{.T = bytes(Count), .HasUnit = true}
                              : Value{Count});
  } else {
    Object Block;
    Block.Where = M.Device ? Space::Private : Self.Class.Where;
    Block.Size = Count->is(0) ? nullptr : bytes(Count);
    Block.Origin = Call.At;
    Block.Allocator = Self.Class.Row->Name;
    Block.From =
        Block.Where == Space::Unknown ? Family::None : Family::Container;
    Block.Untracked = isGpuMemory(Block.Where);
    Block.ServesGpu = isGpuMemory(Block.Where);
    Start = {M.Storage.create(Block, Fresh::Undefined)->Address};
  }
  noteView(M, Start, *Self.element().Layout);
  Self.lendName(Start);
  Self.setPointer(Start);
  setCount(Self, Count);
  M.Storage.forEachPlace(Start.T,
                         [&](Place At) { M.Storage.forget(At, nullptr); });
}

/// Gives the elements the values of the vector that the call names, if any.
void Sequence::fill() const {
  const std::optional<Value> Source =
      Call.Arguments.empty() ? std::nullopt : Call.pointer(0);
  if (Source && Self.Class.Row->Where != Space::Device &&
      Call.type(0).isPointer())
    followOnHost(Call, 0, Self.Class.Row->Name);
  const Record *Class = Self.element().Class;
  if (Source && Self.element().isSameAs(Call.type(0).element()) &&
      (!Class || Class->IsCopiedAsBytes))
    Mem.copy(Self.pointer(), *Source, bytes(count(Self)));
  else
    M.Storage.forEachPlace(Self.pointer().T,
                           [&](Place At) { M.Storage.forget(At, nullptr); });
  // Elements that are only zeroed count as not set.
  if (!Call.Arguments.empty() &&
      (Source || Call.Target->Is != Function::Constructor ||
       (Call.written(1) && !Call.written(1)->IsDefault) ||
       !Call.type(0).isInteger()))
    M.Storage.forEachPlace(Self.pointer().T,
                           [&](Place At) { M.Storage.changeUnseen(*At.In); });
  // The elements may be copies of what any argument holds.
  for (size_t Index = 0; Index < Call.Arguments.size(); ++Index)
    if (const std::optional<Value> Given = Call.pointer(Index);
        Given && !Self.element().isArithmetic() && (Index > 0 || Class)) {
      M.Life.untrack(Given->T);
      for (const Object *Holder : M.Storage.targets(Given->T))
        M.Life.untrackHeld(*Holder);
    }
}

void Sequence::exchange(const Handle &Other) const {
  const Value Pointer = Self.pointer();
  const Term *Count = count(Self);
  Self.setPointer(Other.pointer());
  setCount(Self, count(Other));
  Other.setPointer(Pointer);
  setCount(Other, Count);
}

void Sequence::construct() const {
  const bool Moves = Call.Target->Moves;
  allocate(Moves ? Terms.constant(0) : requestedCount());
  if (Call.spelling(0) && Call.type(0).isInteger())
    Mem.noteCount(Call.scalar(0), Self.element(), Self.pointer(),
                  BytesAsElements::Length, Call.spelling(0)->Range);
  if (Moves)
    exchange(Self.sibling(Call.Arguments[0]));
  else
    fill();
}

void Sequence::identify() const {
  const Place Start =
      M.Storage.locate(Mem.read(Self.Address, Mem.AddressLayout).T);
  if (!Start || Start.In->Where != Space::Unknown || M.Device ||
      Start.In->isBlock() || Start.In->Address->Kind != TermKind::Opaque)
    return;
  if (!M.Out.Source.RegistersMemory)
    Start.In->Where = Self.Class.Where;
  Start.In->Allocator = Self.Class.Row->Name;
  Start.In->From = Family::Container;
  Start.In->Size = bytes(count(Self.sibling(Self.Address)));
}

void Sequence::constructView() const {
  if (Call.Arguments.size() == 1 && Self.element().isSameAs(&Call.type(0))) {
    Self.setPointer(Call.Arguments[0]);
    setCount(Self, Terms.constant(1));
    return;
  }
  const std::optional<Value> Start =
      Call.Arguments.empty() ? Value{Terms.constant(0)} : Call.pointer(0);
  Self.setPointer(Start.value_or(Mem.unknownAddress()));
  setCount(Self, requestedCount());
}

void Sequence::release() const {
  const Value Start = Self.pointer();
  const Place Block = M.Storage.locate(Start.T);
  if (Block && Self.element().NeedsDestructor) {
    const int64_t Count = count(Self)->constant().value_or(0);
    for (int64_t Index = 0; Count <= MaxDestroyed && Index < Count; ++Index)
      destroy(Call.By, Mem, Self.at(Terms.constant(Index)), Self.element(),
              Call.At);
    M.Life.untrackHeld(*Block.In);
  }
  const bool IsUsersOwn = Block && Self.Class.Where == Space::Unknown;
  if (IsUsersOwn && Block.In->Where == Space::Unknown)
    return;
  if (IsUsersOwn && Self.Class.Release)
    callAllocator(*Self.Class.Release, {Start, Value{count(Self)}});
  else if (!M.Device)
    M.Life.release(
        Start, {Call.At, Self.Class.Row->Name, Family::None, {}, M.known()});
}

/// Accounts for destructors of elements that are not followed.
void Sequence::dropElements() const {
  if (Self.element().NeedsDestructor)
    M.Storage.forEachPlace(Self.pointer().T, [&](Place At) {
      M.Storage.forget({At.In, Terms.constant(0)}, nullptr);
    });
}

void Sequence::resize(const Term *Count) const {
  dropElements();
  const Place Block = M.Storage.locate(Self.pointer().T);
  if (Block && !Block.In->Size &&
      (!Block.In->ServesGpu || isGpuMemory(Self.Class.Where)) &&
      count(Self)->is(0)) {
    allocate(Count);
    return;
  }
  if (Block && Count != count(Self))
    M.Storage.forgetSize(*Block.In);
  setCount(Self, Count);
}

void Sequence::append() const {
  const Term *Count = count(Self);
  const Value Slot = Self.at(Count);
  const Type &T = Self.element();
  if (const Place Block = M.Storage.locate(Slot.T))
    M.Storage.forgetSize(*Block.In);
  setCount(Self, Terms.add(Count, 1));
  if (emplace(Call, T, Slot) ||
      (T.is(api::Shape::Callable) && holdFunction({Mem, Slot, T}, Call)) ||
      (T.is(api::Shape::Thread) && holdThread({Mem, Slot, T}, Call)))
    return;
  if (T.isFrameworkArray() && Call.Arguments.size() == 1 &&
      T.isSameAs(&Call.type(0))) {
    shareArray(Mem, Slot, Call.Arguments[0]);
    return;
  }
  const bool IsCopy = Call.Arguments.size() == 1 &&
                      (!T.Class || T.Class->IsCopiedAsBytes) &&
                      T.isSameAs(&Call.type(0));
  if (IsCopy && !T.isAggregate())
    Mem.write(Slot, *T.Layout, Call.scalar(0));
  else if (IsCopy)
    Mem.copy(Slot, Call.Arguments[0], Mem.sizeOf(T), T.Layout);
  else
    Mem.forget(Slot, Mem.sizeOf(T));

  // The element's constructor is out of sight, and may take what it is given.
  for (size_t Index = 0; Index < Call.Arguments.size() && !IsCopy; ++Index)
    if (const Place Given = M.Storage.locate(Call.Arguments[Index].T)) {
      for (Object *Held : M.Storage.pointees(*Given.In))
        M.Unseen.escape(*Held);
      if (Call.written(Index) && Call.written(Index)->IsExpiring)
        M.Storage.forget(Given, Mem.sizeOf(Call.type(Index)));
    }
}

std::optional<Value> Sequence::run(Operation Does) const {
  if (const api::Class::End Pops = Self.Class.Row->Pops;
      Pops != api::Class::Neither && Does == Operation::Insert)
    Does = Operation::Append;
  else if (Does == Operation::Pop)
    Does = Pops == api::Class::First ? Operation::RemoveFirst
                                     : Operation::RemoveLast;
  switch (Does) {
  case Operation::End:
    return yieldPointer(Call, Self.at(count(Self)));
  case Operation::Back:
    return yieldPointer(Call, Self.at(Terms.add(count(Self), -1)));
  case Operation::Size:
    return Value{count(Self)};
  case Operation::Empty:
    return Value{Terms.isZero(count(Self))};
  case Operation::Assign:
    if (Call.Target->Moves) {
      exchange(Self.sibling(Call.Arguments[0]));
      return Self.Address;
    }
    // Some classes may be assigned one value for all their elements.
    resize(Call.type(0).isArithmetic() ? count(Self) : requestedCount());
    fill();
    return Self.Address;
  case Operation::Resize:
    resize(requestedCount());
    fill();
    break;
  case Operation::Append:
    append();
    if (Call.Target->Result->isReference())
      return Self.at(Terms.add(count(Self), -1));
    break;
  case Operation::RemoveFirst:
    Self.setPointer(Self.at(Terms.constant(1)));
    [[fallthrough]];
  case Operation::RemoveLast:
    dropElements();
    setCount(Self, Terms.add(count(Self), -1));
    break;
  case Operation::Clear:
    dropElements();
    setCount(Self, Terms.constant(0));
    break;
  case Operation::Insert:
  case Operation::Reshape:
    if (const Place Block = M.Storage.locate(Self.pointer().T))
      M.Storage.forgetSize(*Block.In);
    if (Call.Target->Result->Is == Type::Void && Call.Arguments.size() < 2)
      break;
    resize(unknownCount());
    fill();
    break;
  case Operation::Swap:
    exchange(Self.sibling(Call.Arguments[0]));
    break;
  default:
    return std::nullopt;
  }
  return Call.result();
}

void identifyElements(const Handle &Self, const Invocation &Call) {
  Sequence(Self, Call).identify();
}

std::optional<Value> callSequence(const Handle &Self, const Invocation &Call) {
  const Sequence Elements(Self, Call);
  const Function &F = *Call.Target;
  // What changes a vector on the device runs an algorithm, or cudaFree.
  if (Self.Class.Where != Space::HostHeap &&
      Self.Class.Row->Is == api::Shape::Sequence && !Call.M.Device &&
      (!F.Does || *F.Does >= Operation::Resize))
    Call.M.Order.wait({QueueId::AllOnGpu});
  if (F.Is == Function::Destructor)
    Elements.release();
  else if (F.Is != Function::Constructor)
    return F.Does ? Elements.run(*F.Does) : std::nullopt;
  else if (Self.Class.Row->Is == api::Shape::View)
    Elements.constructView();
  else
    Elements.construct();
  return Self.Address;
}

} // namespace gputidy::flow
