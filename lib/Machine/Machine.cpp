// The machine's objects and their contents.

#include "Machine/Machine.h"

using namespace llvm;

namespace gputidy {

static_assert(MaxObjects < Store::Capacity);

Machine::Machine(Trace &Out, const Settings &Options)
    : Out(Out), Terms(Out.terms()), Options(Options),
      Now{Facts(Terms), Terms.undefined()},
      Blank(makeIntrusiveRefCnt<Contents>()) {
  Blank->Rest = Terms.undefined();
}

Object *Machine::create(Object Description, Fresh Holds) {
  Object *New = Out.keep(std::move(Description));
  New->Index = Objects.size();
  if (!New->Address)
    New->Address =
        Terms.symbol({{},
                      0,
                      New->Where == Space::DeviceHeap ? Pointing::Nullable
                                                      : Pointing::Distinct});
  Objects.push_back(New);
  ByAddress[New->Address] = New;
  Initial.push_back(Blank);
  HasManagedMemory |= New->Where == Space::Managed;
  if (New->From != Family::None && isGpuMemory(New->Where))
    GpuBlocks.emplace_back(New, Now.CurrentDevice);
  if (Holds == Fresh::Unknown) {
    Initial.back() = makeIntrusiveRefCnt<Contents>();
    Initial.back()->Rest = New->Address;
    Initial.back()->Acc = Mapping::unknown();
    return New;
  }
  Now.Objects.slot(New->Index) = Blank;
  if (Holds == Fresh::Zeroed)
    modify(*New).Rest = Terms.constant(0);
  return New;
}

void Machine::settle(const Object &Of) {
  Initial[Of.Index] = makeIntrusiveRefCnt<Contents>(contents(Of));
  for (Cell &C : Initial[Of.Index]->Cells)
    C.Written = 0;
  Now.Objects.slot(Of.Index) = nullptr;
}

Object *Machine::objectAt(const Term *Base) {
  if (Object *Known = ByAddress.lookup(Base))
    return Known;
  Object Description;
  Description.Address = Base;
  Description.Name = Base->Name;
  Object *New = create(Description, Fresh::Unknown);
  escape(*New);
  return New;
}

Place Machine::locate(const Term *Address) {
  Address = Now.Known.resolve(Address);
  const Term *Base = Address->base();
  if (!Base)
    return {};
  const Term *Offset =
      Base == Address ? Terms.constant(0) : Terms.subtract(Address, Base);
  if (Base->Kind != TermKind::Choice)
    return {objectAt(Base), Offset};
  // A pointer that is followed is not null.
  for (const unsigned Arm : {1, 2})
    if (Base->operand(Arm)->is(0))
      return locate(Terms.add(Base->operand(3 - Arm), Offset));
  return {};
}

void Machine::forEachPlace(const Term *Address,
                           function_ref<void(Place)> Visit) {
  Address = Now.Known.resolve(Address);
  const Term *Base = Address->base();
  if (!Base)
    return;
  if (Base->Kind != TermKind::Choice) {
    Visit(locate(Address));
    return;
  }
  const Term *Offset = Terms.subtract(Address, Base);
  auto Follow = [&](unsigned Arm) {
    forEachPlace(Terms.add(Base->operand(Arm), Offset), Visit);
  };
  branch(Base->operand(0), [&] { Follow(1); }, [&] { Follow(2); });
}

SmallVector<Object *> Machine::nullableIn(const Term *T) const {
  SmallVector<Object *> Found;
  if (T->Points == Pointing::Nullable)
    Found.push_back(ByAddress.lookup(T));
  // Data that was read from a block says nothing of the block's address.
  if (T->Kind != TermKind::Opaque)
    for (const Operand &Part : T->Operands)
      Found.append(nullableIn(Part.Value));
  return Found;
}

const Contents &Machine::contents(const Object &Of, const State &In) const {
  const Contents *Found = In.Objects.find(Of.Index);
  return Found ? *Found : *Initial[Of.Index];
}

Contents &Machine::modify(const Object &Of) {
  ContentsRef &Slot = Now.Objects.slot(Of.Index);
  if (!Slot || Slot.useCount() > 1)
    Slot = makeIntrusiveRefCnt<Contents>(Slot ? *Slot : *Initial[Of.Index]);
  return *Slot;
}

Value Machine::load(Place From, const DataType &Type) {
  const auto [Held, Source] = contents(*From.In).read(
      Terms, *From.In, From.Offset, Type.Size, Type.isPointer());
  if (Within && (Type.Kind != DataType::Real || Held.T->real()))
    Reads.push_back({From, &Type, Source ? Source->Written : 0});
  Value Result = Held;
  Result.T = Held.T->isUndefined()
                 ? unknownAt(Terms, *From.In, Held.T, From.Offset, Type.Size,
                             Type.isPointer())
                 : Now.Known.resolve(Held.T);

  // It may be any of the pointers there.
  if (Type.isPointer() && Source && Source->Held.T != Held.T)
    untrackHeld(*From.In);

  // An element of a table that a loop filled is like the one that was seen.
  if (Source && Source->IsSpread && Source->Held.T != Held.T &&
      Type.isPointer())
    if (const Place Seen = locate(Source->Held.T);
        Seen && Seen.In->Where != Space::Unknown) {
      Object *Element = objectAt(Held.T);
      Element->Like = Seen.In;
      Element->Where = Seen.In->Where;
      modify(*Element).Registered |= contents(*Seen.In).Registered;
    }
  return Result;
}

void Machine::write(const Object &To, const Cell &New) {
  auto Write = [&] { modify(To).write(Terms, New); };
  if (!contents(To).isFull()) {
    Write();
    return;
  }
  untrackHeld(To);
  unfollowed(&TooManyCells, {}, Write);
}

void Machine::store(Place To, const DataType &Type, const Value &V) {
  if (Type.isPointer() && To.In->Type != &Type)
    if (const Place Target = locate(V.T);
        Target && isGpuMemory(Target.In->Where))
      To.In->ServesGpu = true;
  hold(*To.In, V.T);
  Cell New = {To.Offset, Type.Size, V};
  New.SparesPointers = !Type.isPointer() && !V.T->base();
  write(*To.In, New);
}

static uint64_t extentOf(const Term *Bytes) {
  const int64_t Size = Bytes ? Bytes->constant().value_or(-1) : -1;
  return std::min(static_cast<uint64_t>(Size), Cell::ToEnd);
}

void Machine::forget(Place At, const Term *Bytes, bool SparePointers) {
  Cell Unknown = {At.Offset, extentOf(Bytes), {}, Terms.symbol({{}, Foreign})};
  if (!At.Offset->isConstant() && (Unknown.Size == Cell::ToEnd || Foreign)) {
    Unknown.Offset =
        Terms.constant(std::max<int64_t>(At.Offset->Bounds.Low, 0));
    Unknown.Size = Cell::ToEnd;
  }
  Unknown.SparesPointers = SparePointers;
  if (Unknown.Size == 0)
    return;
  SmallVector<Cell> Pointers;
  copy_if(contents(*At.In).Cells, std::back_inserter(Pointers),
          [](const Cell &C) { return C.Held.T && C.Held.T->base(); });
  write(*At.In, Unknown);
  const Contents &Held = contents(*At.In);
  for (const Cell &C : Pointers)
    if (Held.read(Terms, *At.In, C.Offset, C.Size, true).Held.T != C.Held.T)
      untrack(C.Held.T);
}

void Machine::zero(Place At, const Term *Bytes) {
  if (At.Offset->is(0) && Bytes == At.In->Size) {
    untrackHeld(*At.In);
    Contents &All = modify(*At.In);
    All.Cells.clear();
    All.Rest = Terms.constant(0);
  } else {
    forget(At, Bytes);
  }
}

void Machine::copyUnknown(Place To, Place From, const DataType &Type,
                          unsigned &Left) {
  if (Left == 0)
    return;
  if (Type.isScalar() && Type.Kind != DataType::Real && Type.Size > 0) {
    --Left;
    const Value Held =
        contents(*From.In)
            .read(Terms, *From.In, From.Offset, Type.Size, Type.isPointer())
            .Held;
    if (Within)
      Reads.push_back({From, &Type, 0});
    if (!Held.T->isUndefined())
      store(To, Type, Held);
  }
  for (const Field &Member : Type.Fields) {
    const auto Offset = static_cast<int64_t>(Member.Offset);
    copyUnknown({To.In, Terms.add(To.Offset, Offset)},
                {From.In, Terms.add(From.Offset, Offset)}, *Member.Type, Left);
  }
}

void Machine::copy(Place To, Place From, const Term *Bytes,
                   const DataType *Type, bool IsUniform) {
  if (To.In == From.In && To.Offset == From.Offset)
    return;
  const Contents Source = contents(*From.In);
  const uint64_t Size = extentOf(Bytes);
  {
    // What is not copied cell by cell varies as its source does.
    const Variance Own =
        std::exchange(Foreign, Foreign == 0 || IsUniform
                                   ? 0
                                   : Source.variance() | From.Offset->Varies |
                                         From.In->Address->Varies | FromMemory);
    forget(To, Bytes);
    Foreign = Own;
  }
  unsigned Left = 24;
  if (Type && To.In != From.In)
    copyUnknown(To, From, *Type, Left);
  for (Cell C : Source.Cells) {
    const Term *Distance = Terms.subtract(C.Offset, From.Offset);
    const bool IsInside =
        Distance->Bounds.Low >= 0 &&
        (Distance->isConstant() ? Distance->Constant + C.Size <= Size
                                : C.IsSpread && From.Offset->is(0));
    // A count that is not known covers the first element at least.
    if (C.Held.T && (!Distance->isConstant() || Size == Cell::ToEnd))
      untrack(C.Held.T);
    if (!IsInside || !C.Held.T || (!Bytes && !Distance->is(0)))
      continue;
    hold(*To.In, C.Held.T);
    if (!C.IsSpread)
      C.Held = Source.read(Terms, *From.In, C.Offset, C.Size, !C.SparesPointers)
                   .Held;
    C.Offset = Terms.add(To.Offset, Distance);
    write(*To.In, C);
  }
}

SmallVector<Object *> Machine::targets(const Term *Pointer) const {
  SmallVector<Object *> Found;
  SmallVector<const Term *> Open = {Pointer};
  while (!Open.empty()) {
    const Term *Base = Open.pop_back_val()->base();
    if (Base && Base->Kind == TermKind::Choice)
      Open.append({Base->operand(1), Base->operand(2)});
    else if (Object *Target = Base ? ByAddress.lookup(Base) : nullptr)
      Found.push_back(Target);
  }
  return Found;
}

SmallVector<Object *> Machine::pointees(const Object &Of) {
  SmallVector<Object *> Found;
  for (const Cell &C : contents(Of).Cells)
    if (C.Held.T)
      Found.append(targets(C.Held.T));
  return Found;
}

void Machine::discard(const Object &Of) {
  Now.Objects.slot(Of.Index) = nullptr;
}

void Machine::escape(Object &Reached) {
  if (!std::exchange(Reached.Escaped, true))
    Exposed.push_back(&Reached);
}

void Machine::clobber(bool SeesStatics) {
  Clobbered = true;
  ClobberedStatics |= SeesStatics;
  auto Scramble = [&](Object &Reached) {
    ++Steps;
    if (Initial[Reached.Index] == Blank && !Now.Objects.find(Reached.Index))
      return;
    for (Object *Next : pointees(Reached))
      escape(*Next);
    Contents &Held = modify(Reached);
    Held.forget(Terms, Foreign);
    Held.Acc = Mapping::unknown();
    Reached.FilledUnseen = true;
  };
  if (SeesStatics)
    for (Object *Variable : Statics)
      Scramble(*Variable);
  // The list grows as pointers are found in what has escaped.
  for (size_t I = 0; I < Exposed.size(); ++I) // NOLINT(modernize-loop-convert)
    Scramble(*Exposed[I]);
}

} // namespace gputidy
