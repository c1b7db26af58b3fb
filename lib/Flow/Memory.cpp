#include "Flow/Memory.h"
#include "Machine/Arithmetic.h"
#include "Machine/PresentTable.h"
#include "Model/Search.h"

using namespace llvm;

namespace gputidy::flow {

Value Memory::unknown(const Type &T) {
  Traits Known = {{}, M.Foreign};
  if (T.Is == Type::Bool)
    Known.Bounds = {0, 1};
  else if (T.isInteger() && T.IsUnsigned)
    Known.Bounds = Interval::atLeast(0);
  else if (T.isPointer() || T.isReference() || T.isAggregate())
    Known.Points = Pointing::Unknown;
  return {Terms.symbol(Known)};
}

Value Memory::offset(const Value &Address, std::optional<int64_t> Bytes) {
  return Bytes ? Value{.T = Terms.add(Address.T, *Bytes),
                       .IsFromNull = Address.isNull(),
                       .Wraps = Address.Wraps}
               : unknownAddress();
}

Value Memory::offset(const Value &Address, const Term *Index,
                     const Type &Element, const Term *Stride) {
  if (!Stride)
    Stride = Element.Is == Type::Void ? Terms.constant(1) : sizeOf(Element);
  if (!Stride)
    Stride = Terms.opaque(opaque::Size, {Terms.constant(Element.Number)},
                          {Interval::atLeast(1)});
  return {.T = Terms.add(Address.T, Terms.multiply(Index, Stride)),
          .Reads = Address.Reads,
          .IsFromNull = Address.isNull(),
          .Wraps = Address.Wraps};
}

const Term *Memory::sizeOf(const Type &T) {
  if (T.Layout->Size == 0 && !(T.Count == 0 && T.Inner->Layout->Size != 0))
    return nullptr;
  return Terms.constant(static_cast<int64_t>(T.Layout->Size));
}

Object &Memory::newLocal(const Type &T, StringRef Name, Location Loc,
                         const Term *Size, Space Where) {
  Object New;
  New.Where = Where != Space::Unknown ? Where
              : M.Device              ? Space::Private
                                      : Space::Stack;
  New.ServesGpu = isGpuMemory(Where);
  New.Size = Size ? Size : sizeOf(T);
  New.Name = M.ChargedTo ? "" : Name;
  New.Origin = M.site(Loc);
  New.Type = T.Layout;
  return *M.Storage.create(New, Fresh::Undefined);
}

/// Whether the bounds of its terms leave open that it is outside an array.
static bool mayLeave(const Extent &Covered, const Term *Size) {
  return Covered.Begin->Bounds.Low < 0 ||
         (Covered.Begin->Bounds + Covered.Bytes->Bounds).High >
             Size->Bounds.Low;
}

static bool keepsValue(Machine &M, Place Where, const AccessDetails &How) {
  const Term *New = How.Stored ? How.Stored->T : nullptr;
  return New && (New->isConstant() || New->real()) &&
         M.Storage.contents(*Where.In)
                 .read(M.Terms, *Where.In, Where.Offset, How.Size, false)
                 .Held.T == New;
}

uint64_t Memory::observe(Place Where, const Spelling *As, AccessDetails How) {
  if (!As || Here.IsOnEitherSide)
    return 0;
  const Site At = M.site(As->Range);
  const Extent Covered = {
      Where.Offset, How.Size == 0 ? nullptr : Terms.constant(How.Size),
      M.known(), M.Within, M.Device ? M.Device->region().Repeats : nullptr};
  const Object &Target = *Where.In;
  if (!M.Device) {
    Where.In->FilledUnseen |=
        How.Stored && Target.IsArray && Target.Where == Space::Unknown;
    if (M.Work.isWatched(Target))
      M.Work.touchOnHost(Target,
                         {.Covered = Covered,
                          .Writes = How.Stored != nullptr,
                          .IsAtomic = As->IsVolatile,
                          .IsPointer = As->IsPointer,
                          .KeepsValue = keepsValue(M, Where, How)},
                         At, As->Root);
    return 0;
  }
  if (!How.Stored)
    M.Device->checkSet(Target, At, As->Root);
  if (M.Device->isShared(Target)) {
    How.Alignment = M.Device->Accumulates ? How.Size : As->Alignment;
    How.IsPointer = As->IsPointer;
    How.IsVolatile = As->IsVolatile;
    return M.Device->access(Where, At, As->Root, How);
  }
  if (Target.Type && Target.Type->Kind == DataType::Array && Target.Size &&
      Covered.Bytes && mayLeave(Covered, Target.Size))
    M.record(ElementAccess{At, &M.Device->region(), As->Root, &Target, Covered,
                           Target.Size, Target.Type->element()});
  return 0;
}

void Memory::observeElement(const Term *Index, int64_t Count,
                            const Type &Element, const Spelling &As) {
  const Term *Bytes = sizeOf(Element);
  if (!M.Device || !Bytes)
    return;
  const Extent Covered = {Terms.multiply(Index, Bytes), Bytes, M.known(),
                          M.Within, M.Device->region().Repeats};
  if (const Term *Size = Terms.multiply(Bytes, Count); mayLeave(Covered, Size))
    M.record(ElementAccess{M.site(As.Range), &M.Device->region(), As.Root,
                           nullptr, Covered, Size, Element.Layout});
}

void Memory::checkAllocated(const Value &Address, const Term *Bytes,
                            const Site &At, StringRef Text,
                            StringRef Function) {
  const Object *Unset = M.Storage.unsetHolderOf(Address.T);
  if (M.Device || (!Unset && !Address.isNull()) || !Bytes)
    return;
  // A size that is read from the same place may well be zero.
  const Term *Size = M.known().resolve(Bytes);
  if (M.known().range(Size).Low > 0 ||
      (!Size->isConstant() && !hasPart(Size, [](const Term &Part) {
        return Part.Kind == TermKind::Choice || Part.Kind == TermKind::Opaque;
      })))
    M.record(UnallocatedUse{
        {At, nullptr, M.known().latest(), M.Within, 0}, Text, Function, Unset});
}

Value Memory::lengthOf(const Value &Address) {
  const Place At = M.Storage.locate(Address.T);
  const uint32_t Version = At ? M.Storage.contents(*At.In).lastWritten() : 0;
  return {Terms.opaque(opaque::Length, {Address.T, Terms.constant(Version)},
                       {Interval::atLeast(0)})};
}

/// Whether a read is judged for each pointer that its address may be. Where
/// threads choose by their own numbers, some follow each. On the host, it does
/// not matter which is read if all are out of date.
static bool readsEachArm(Machine &M, const Term *Base) {
  if (!Base || Base->Kind != TermKind::Choice)
    return false;
  const Variance Varies = Base->operand(0)->Varies;
  if (M.Device)
    return (Varies & AnyDimension) != 0 &&
           (Varies & (FromMemory | LoopCarried | Exchanged)) == 0;
  const SmallVector<Object *> Arms = M.Storage.targets(Base);
  return Arms.size() > 1 && all_of(Arms, [&](const Object *Arm) {
           return M.Storage.contents(*Arm).Acc.OnDevice != nullptr;
         });
}

void Memory::observeEach(const Value &Address, uint64_t Size,
                         const Spelling *As) {
  if (readsEachArm(M, Address.T->base()))
    M.Storage.forEachPlace(Address.T,
                           [&](Place Arm) { observe(Arm, As, {Size}); });
}

void Memory::missAccess(const Value &Address, const Spelling *As) {
  static constexpr Cause UnknownPointer = {Reason::OriginUnknown};
  if (!M.Device)
    return;
  if (As && !Here.IsOnEitherSide && Address.isNull())
    M.record(UnallocatedUse{M.Device->position(M.site(As->Range)), As->Root, "",
                            nullptr});
  const Cause *Why = M.Out.Origins.behind(Address.T);
  M.Device->miss(Why ? Why : &UnknownPointer);
}

void Memory::poll() {
  if (M.Device)
    M.Device->poll();
  else
    M.Order.wait({});
}

bool Memory::isContended(const Object &Target) const {
  return M.Device && Target.Where != Space::DeviceHeap &&
         M.Device->isShared(Target);
}

/// Notes that device code has found a pointer in memory that the host filled.
void Memory::noteStoredPointer(const Object &Holder, const Value &V,
                               const Spelling &As) {
  const Place Target = M.Storage.locate(V.T);
  const Mapping &Acc = M.Storage.contents(Holder).Acc;
  const Region &In = M.Device->region();
  const Site *From = nullptr;
  if (In.Kind != Region::Compute) {
    if (deviceCanReach(Holder.Where, M.Options.memoryModel()))
      From = &Holder.FilledAt;
  } else if (Acc.Count > 0 && Acc.At) {
    From = Acc.At;
  } else if (In.isOpenMp() && !M.Out.Source.IsFortran &&
             !M.Out.Source.HasMappers && !Holder.Untracked &&
             !(Acc.isAbsent() && M.Device->routeTo(Holder))) {
    // What the construct maps by itself, it maps without what that points to.
    From = &In.At;
  }
  if (!Target || !From)
    return;
  Route Found = {Route::Stored, As.Root, *From, {}, &Holder};
  // An index that varies has picked one of the rows.
  if (In.Kind == Region::Compute && !M.Out.Source.IsFortran &&
      V.T->Kind == TermKind::Opaque &&
      (V.T->Varies & (AnyDimension | Counted)) != 0 && !Holder.Escaped)
    Found.RowsAre = PresentTable(M, std::nullopt).presenceOfRows(Holder);
  if (Found.RowsAre != Presence::Unknown && !Target.In->Like) {
    Target.In->Like = M.Storage.pointees(Holder).front();
    Target.In->Where = Target.In->Like->Where;
  }
  M.Device->addRoute(*Target.In, Found);
}

/// Records device code that follows a pointer which the host allocates only if
/// an argument of its own says so.
static void checkFlag(Machine &M, const Term *Address, const Spelling *As) {
  auto IsFlag = [](const Term &T) {
    return T.Kind == TermKind::Symbol && T.isBoolean() && !T.Name.empty();
  };
  const Term *Base = M.Device && As ? Address->base() : nullptr;
  // Another flag may stand for that one.
  if (Base && Base->Kind == TermKind::Choice && IsFlag(*Base->operand(0)) &&
      (Base->operand(1)->is(0) || Base->operand(2)->is(0)) &&
      none_of(M.known().latest(),
              [&](const Term *Fact) { return hasPart(Fact, IsFlag); }))
    M.record(UnallocatedUse{M.Device->position(M.site(As->Range)), As->Root, "",
                            nullptr});
}

/// Whether it leads to one of the thread's own variables, as the result of
/// `std::max(a, b)` does.
static bool isOwnChoice(Machine &M, const Term *Address) {
  if (Address->Kind == TermKind::Choice)
    return isOwnChoice(M, Address->operand(1)) &&
           isOwnChoice(M, Address->operand(2));
  const Place At = M.Storage.locate(Address);
  return At && !M.Device->isShared(*At.In);
}

Value Memory::read(const Value &Address, const DataType &T,
                   const Spelling *As) {
  const Place From = M.Storage.locate(Address.T);
  if (!From) {
    if (!M.Device || !isOwnChoice(M, M.known().resolve(Address.T)))
      missAccess(Address, As);
    observeEach(Address, T.Size, As);
    const Term *Base = M.known().resolve(Address.T)->base();
    if (Base && Base->Kind == TermKind::Choice && Base == Address.T)
      return choose(Terms, Base->operand(0), read({Base->operand(1)}, T),
                    read({Base->operand(2)}, T));
    return {Terms.symbol({{},
                          Address.T->Varies | M.Foreign,
                          T.isPointer() ? Pointing::Unknown : Pointing::No})};
  }
  checkFlag(M, Address.T, As);
  Value Result = M.Storage.load(From, T);
  // An atomic read gives each thread the value of its own turn.
  if (M.Device && M.Device->InAtomic && M.Device->isShared(*From.In) &&
      !T.isPointer())
    Result.T = Terms.symbol({{}, Exchanged});
  Result.Reads |= observe(From, As, {T.Size, nullptr, Result.T, Address.Wraps});
  if (T.isPointer())
    Held.noteRead(Address.T, Result.T);
  if (M.Device && As && T.isPointer() && From.In->Where != Space::Private)
    noteStoredPointer(*From.In, Result, *As);
  if (As && As->IsName && Result.T->Kind == TermKind::Opaque)
    TermPool::name(Result.T, As->Root);
  return Result;
}

void Memory::write(const Value &Address, const DataType &T, const Value &V,
                   const Spelling *As) {
  if (T.isPointer())
    Held.noteWrite(Address.T, V.T);
  // Device code and static initializers get the device's address of a variable.
  if (T.isPointer() && (M.Device || !Here.InFunction))
    for (Object *Target : M.Storage.targets(V.T))
      Target->HasDeviceAddress |= Target->Where == Space::DeviceGlobal;
  const Place To = M.Storage.locate(Address.T);
  if (!To || isContended(*To.In))
    M.Life.untrack(V.T);
  if (!To) {
    missAccess(Address, As);
    M.Storage.forEachPlace(Address.T, [&](Place Arm) {
      M.Storage.changeUnseen(*Arm.In);
      write({Terms.add(Arm.In->Address, Arm.Offset)}, T, V);
    });
    return;
  }
  checkFlag(M, Address.T, As);
  observe(To, As, {T.Size, &V, nullptr, Address.Wraps});
  To.In->FilledUnseen |= !As && isGpuMemory(To.In->Where);
  if (isContended(*To.In)) {
    M.Storage.forget(To, Terms.constant(static_cast<int64_t>(T.Size)),
                     !T.isPointer());
    return;
  }
  if (T.Kind != DataType::Real && T.Size == AddressLayout.Size)
    M.Life.lose(M.Storage.contents(*To.In)
                    .read(Terms, *To.In, To.Offset, T.Size, true)
                    .Held.T,
                *To.In, Leak::Overwritten, M.site(Here.Statement));
  M.Storage.store(To, T, V);
}

/// One term that stands for all the bytes at From: equal if they are known to
/// be.
static const Term *bytesAt(Memory &Mem, const Value &From, Place Source) {
  SmallVector<const Term *> Parts = {Mem.unknownAddress().T};
  const Contents *Held = Source ? &Mem.M.Storage.contents(*Source.In) : nullptr;
  if (Held && Source.In->Where == Space::Private) {
    Parts = {Held->Rest};
    for (const Cell &C : Held->Cells)
      Parts.push_back(C.Held.T ? C.Held.T : C.Version);
  } else if (Held) {
    Parts = {From.T, Mem.Terms.symbol({{}, Held->variance()})};
  }
  return Mem.Terms.opaque(opaque::Bytes, Parts);
}

void Memory::copy(const Value &To, const Value &From, const Term *Bytes,
                  const DataType *T, const Spelling *ToAs,
                  const Spelling *FromAs) {
  const Place Target = M.Storage.locate(To.T);
  const Place Source = M.Storage.locate(From.T);
  if (Bytes == Terms.constant(AddressLayout.Size) && (!T || T->isPointer()))
    Held.spoil(To.T);
  const uint64_t Size = Bytes ? Bytes->constant().value_or(0) : 0;
  if (!Target || !Source)
    missAccess(Target ? From : To, Target ? FromAs : ToAs);
  if (Source)
    observe(Source, FromAs, {Size, nullptr, nullptr, From.Wraps});
  else
    observeEach(From, Size, FromAs);
  if (Target && ToAs) {
    const Value Stored = M.Device ? Value{bytesAt(*this, From, Source)} : From;
    observe(Target, ToAs, {Size, &Stored, nullptr, To.Wraps});
  }
  if (Target && Source && !isContended(*Target.In)) {
    M.Storage.copy(Target, Source, Bytes, T);
    return;
  }
  M.Storage.forEachPlace(From.T, [&](Place At) { M.Life.untrackHeld(*At.In); });
  M.Storage.forEachPlace(To.T, [&](Place At) { M.Storage.forget(At, Bytes); });
}

void Memory::forget(const Value &Address, const Term *Bytes) {
  if (Bytes == Terms.constant(AddressLayout.Size))
    Held.spoil(Address.T);
  M.Storage.forEachPlace(Address.T, [&](Place At) {
    M.Storage.forget(At, Bytes);
    M.Storage.changeUnseen(*At.In);
  });
}

void Memory::noteCount(const Value &Count, const Type &Element,
                       const Value &Address, BytesAsElements::Use As,
                       Span Range) {
  const Scale *Scaled = Count.Scaled;
  if (!Scaled || Scaled->Divided || Element.Layout->Size <= 1 ||
      !(Scaled->PitchOf || (Scaled->By && Scaled->By->Of == Element.Layout)))
    return;
  // The pitch of an image of bytes is a count of elements too.
  if (const Object *Image = Scaled->PitchOf;
      Image && Image->Views.size() == 1 && Image->Views[0]->Size == 1 &&
      M.Storage.locate(Address.T).In != Image)
    return;
  M.record(BytesAsElements{M.site(Range), As, M.Storage.locate(Address.T).In,
                           Element.Layout, Scaled});
}

Value Memory::addressOf(const Function &F) {
  const Term *&Address = Addresses[&F];
  if (!Address) {
    Address = Terms.symbol({Interval::atLeast(1)});
    Functions[Address] = &F;
  }
  return {Address};
}

const Function *Memory::functionAt(const Value &Address) const {
  return Functions.lookup(M.known().resolve(Address.T));
}

} // namespace gputidy::flow
