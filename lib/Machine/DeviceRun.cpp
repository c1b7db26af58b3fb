#include "Machine/DeviceRun.h"
#include "Model/Threads.h"

using namespace llvm;

namespace gputidy {

DeviceRun::DeviceRun(Machine &M, DeviceRun *&Current, Region::Origin Kind,
                     const Twine &Name, const Site &At, unsigned EntryPoint)
    : M(M), Current(Current),
      Run(M.Out.keep(Region{Kind, M.Out.text(Name), At, M.Now.Known, M.Within,
                            EntryPoint, M.Now.HeapLimit, M.Now.HeapLimitLoc})),
      Before(M.Now), FirstAccess(M.Out.all<DeviceAccess>().size()) {
  Current = this;
  M.Within = nullptr;
  M.Foreign = Exchanged;
}

DeviceRun::~DeviceRun() {
  Current = nullptr;
  M.Within = Run->Repeats;
  M.Foreign = 0;
  // The host goes on whatever the threads did.
  if (!M.Now.Alive)
    M.Now = Before;
  M.Now.Known = Before.Known;
  if (!M.StoppedBy)
    M.record(DeviceRunEnd{Run});
  if (UsesHeap)
    M.Now.HeapUser = Run;
  // What the threads wrote is settled now, and the same for all who read it.
  for (const uint32_t Index : M.Now.Objects.differences(Before.Objects)) {
    const Object &Changed = *M.object(Index);
    if (Changed.Where == Space::Private || Changed.Where == Space::Shared) {
      M.discard(Changed);
      continue;
    }
    Contents &Held = M.modify(Changed);
    if (Held.Rest->Varies != 0)
      Held.Rest = M.Terms.symbol();
    for (Cell &C : Held.Cells)
      if ((C.Held.T ? C.Held.T : C.Version)->Varies != 0) {
        C.Held = {};
        C.Version = M.Terms.symbol();
      }
  }
}

Loop *DeviceRun::addDimension(Loop::Level Runs, const Term *Trips,
                              StringRef Name) {
  Interval Bounds = Interval::atLeast(0);
  if (Trips && Trips->Bounds.High != Interval::Max)
    Bounds.High = std::max<int64_t>(Trips->Bounds.High - 1, 0);
  const Term *Counter =
      Bounds.High == 0
          ? M.Terms.constant(0)
          : M.Terms.symbol({Bounds, nextDimension(), Pointing::No});
  TermPool::name(Counter, Name);
  Loop *Added =
      M.Out.keep(Loop{Runs, Counter, Trips, true, Run->At.Loc, M.Within});
  M.Within = Added;
  return Added;
}

void DeviceRun::addRoute(const Object &Target, const Route &By) {
  if (!Routes.contains(&Target))
    Routes[&Target] = M.Out.keep(By);
}

bool DeviceRun::isShared(const Object &Target) const {
  if (Privatized.contains(&Target))
    return false;
  if (Target.Where != Space::Private)
    return true;
  // Compilers give each iteration its own copy of a scalar.
  if (!Target.Type || Target.Type->isScalar())
    return false;
  for (const Loop *L = M.Within; L; L = L->Outer)
    if (L->isParallel() && L->Counter->Id > Target.Address->Id)
      return true;
  return false;
}

DeviceAccess DeviceRun::describe(Place Where, const Site &At, StringRef Text) {
  Where.In->serveGpu();
  DeviceAccess Access = {At,       Run,         Where,
                         0,        Text,        M.Now.Known.since(Run->Known),
                         M.Within, M.Now.Known, M.whereabouts(*Where.In),
                         Phase};
  Access.Via = Routes.lookup(Where.In);
  if (!Access.Via)
    Access.Via = Routes.lookup(Where.In->model());
  Access.IsOrdered = InAtomic || MayHoldLock;
  const Contents &Held = M.contents(*Where.In);
  // nvc++ lets a parallel algorithm use what an OpenACC directive has mapped.
  Access.IsRegistered =
      Held.Registered ||
      (Where.In->Like && Where.In->model()->EverRegistered) ||
      (Run->Kind == Region::Algorithm && !Run->IsCuda && Held.Acc.Count > 0);
  if (Run->Kind != Region::AccCompute || Where.In->Untracked ||
      M.Options.memoryModel() != MemoryModel::Separate)
    return Access;
  if (Held.Acc.isAbsent())
    Access.Mapped = DeviceAccess::Absent;
  if (Held.Acc.Count > 0)
    Access.Mapped =
        Held.Acc.IsDetached ? DeviceAccess::Detached : DeviceAccess::Present;
  if (Held.Acc.Count > 0 && Held.Acc.Bytes) {
    Access.MappedEnd = M.Terms.add(Held.Acc.Begin, Held.Acc.Bytes);
    Access.MappedAt = Held.Acc.At;
  }
  return Access;
}

uint64_t DeviceRun::access(Place Where, uint64_t Size, const Site &At,
                           StringRef Text, const Value *Stored, bool IsPointer,
                           bool IsVolatile) {
  if (!M.checkAlive(*Where.In, At, FreedUse::OnDevice))
    return 0;
  const std::pair<const Object *, const Term *> Key = {Where.In, Where.Offset};
  const size_t Number = find(ReadPlaces, Key) - ReadPlaces.begin();
  if (!Stored && Number == ReadPlaces.size() && Number < 64)
    ReadPlaces.push_back(Key);
  const uint64_t Bit = Number < ReadPlaces.size() ? uint64_t{1} << Number : 0;

  if (InAtomic || (IsVolatile && !Stored))
    poll();
  DeviceAccess Access = describe(Where, At, Text);
  Access.Size = Size;
  Access.IsPointer = IsPointer;
  Access.IsVolatile = IsVolatile;
  if (Stored) {
    Access.Stored = Stored->T;
    Access.IsUpdate = (Stored->Reads & Bit) != 0;
  }
  M.record(std::move(Access));
  if (Where.In->Where == Space::DeviceHeap && !Where.In->NullTested &&
      !Where.In->Escaped)
    M.record(UncheckedUse{At, Where.In});
  return Bit;
}

void DeviceRun::presume(Place Where, const Site &At, StringRef Text) {
  Where.In->FilledUnseen = true;
  if (!M.checkAlive(*Where.In, At, FreedUse::Presumed))
    return;
  DeviceAccess Access = describe(Where, At, Text);
  Access.IsPresumed = true;
  M.record(std::move(Access));
}

void DeviceRun::checkSet(const Object &Copy, const Site &At, StringRef Text) {
  const auto Clause = Unset.find(&Copy);
  if (Clause == Unset.end() || !M.contents(Copy).Cells.empty() ||
      !M.contents(Copy).Rest->isUndefined())
    return;
  // Under a guard, an earlier iteration may have written it.
  if (all_of(M.Now.Known.since(Run->Known), [&](const Term *Guard) {
        return (Guard->Varies & (Counted | LoopCarried)) == 0 ||
               isLoopTest(Guard, M.Within);
      }))
    M.record(StaleRead{At, StaleRead::Private, &Copy, Text, Clause->second});
}

MapVector<const Object *, DeviceRun::AccessList> DeviceRun::accesses() const {
  MapVector<const Object *, AccessList> ByObject;
  for (const DeviceAccess &Access :
       M.Out.all<DeviceAccess>().drop_front(FirstAccess))
    ByObject[Access.Where.In].push_back(&Access);
  return ByObject;
}

SmallVector<Touch, 0> touchesOf(ArrayRef<const DeviceAccess *> Accesses) {
  constexpr size_t MaxOfEach = 3;
  SmallVector<Touch, 0> Touches;
  for (const bool Writes : {true, false}) {
    const size_t Most = Touches.size() + MaxOfEach;
    for (const DeviceAccess *Access : Accesses)
      // Volatile memory is meant to be used by both sides at once.
      if (!Access->IsVolatile && !Access->IsPresumed &&
          (Access->Stored != nullptr) == Writes && Touches.size() < Most)
        Touches.push_back({Access->extent(), Writes, Access->IsOrdered});
  }
  return Touches;
}

void DeviceRun::request(const Object &Block, const Site &At) {
  UsesHeap = true;
  // Not those of a branch that was not taken, nor of a loop's discarded pass.
  erase_if(Holding, [&](const Object *Held) {
    return !M.Now.Objects.find(Held->Index);
  });
  M.record(HeapRequest{At, Run, &Block, M.Now.Known.since(Run->Known), M.Within,
                       Holding});
  Holding.push_back(&Block);
}

void DeviceRun::release(const Object *Block) {
  if (Block && Block->Where != Space::DeviceHeap)
    Block = nullptr;
  if (Block)
    erase(Holding, Block);
  else
    Holding.clear();
  M.record(HeapRelease{Run, Block, M.Within});
}

} // namespace gputidy
