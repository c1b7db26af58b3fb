#include "Model/Coverage.h"
#include "Model/Bounds.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace gputidy {

namespace {

class Judge {
public:
  explicit Judge(const Trace &Run);

  std::vector<GpuPlace> judgeAll();

private:
  void note(PlaceKind Kind, Location Loc, function_ref<Cause()> Ask);
  Cause blame(Reason Otherwise, ArrayRef<const Term *> Values) const;
  Cause judgeSide(const Object &Of, Space Memory) const;
  Cause judgeSize(const Object &Of, const Extent &Covered) const;
  Cause judgeCopy(const Transfer &Copy) const;
  Cause judgeLaunch(const Region &Of) const;
  Cause judgeCode(const Region &Of) const;
  ArrayRef<const DeviceAccess *> accessesOf(const Region &Of) const;

  struct Verdict {
    Cause Why;
    bool HasEvent = false;
  };

  const Trace &Run;
  MapVector<std::pair<unsigned, Location>, Verdict> Verdicts;
  DenseMap<const Region *, SmallVector<const DeviceAccess *, 0>> Accesses;
};

} // namespace

Judge::Judge(const Trace &Run) : Run(Run) {
  for (const GpuPlace &Next : Run.Places) {
    const auto [Entry, IsNew] = Verdicts.insert(
        {{static_cast<unsigned>(Next.Kind), Next.Loc}, {Next.Why}});
    if (Next.Why.Is < Entry->second.Why.Is)
      Entry->second.Why = Next.Why;
  }
  for (const DeviceAccess &Access : Run.all<DeviceAccess>())
    Accesses[Access.In].push_back(&Access);
}

/// A fault shows if any run that passes the place knows enough.
void Judge::note(PlaceKind Kind, Location Loc, function_ref<Cause()> Ask) {
  auto *Entry = Verdicts.find({static_cast<unsigned>(Kind), Loc});
  if (Entry == Verdicts.end() || Entry->second.Why.Is == Reason::Judged)
    return;
  const Cause Why = Ask();
  if (!Entry->second.HasEvent || Why.Is < Entry->second.Why.Is)
    Entry->second = {Why, true};
}

Cause Judge::blame(Reason Otherwise, ArrayRef<const Term *> Values) const {
  for (const Term *Value : Values)
    if (const Cause *Found = Run.Origins.behind(Value))
      return *Found;
  return {Otherwise};
}

Cause Judge::judgeSide(const Object &Of, Space Memory) const {
  if (Memory != Space::Unknown)
    return {};
  return any_of(Run.all<ForeignArray>(),
                [&](const ForeignArray &Given) { return Given.Block == &Of; })
             ? Cause{Reason::OriginUnknown,
                     "a tensor whose device is not checked"}
             : blame(Reason::OriginUnknown, Of.Address);
}

/// Why an extent cannot be compared with its object's size.
Cause Judge::judgeSize(const Object &Of, const Extent &Covered) const {
  if (Of.Where == Space::Unknown && !Of.Size)
    return judgeSide(Of, Of.Where);
  return blame(Reason::SizeUnknown,
               {Of.Size ? Of.Size : Of.Address, Covered.Begin, Covered.Bytes});
}

Cause Judge::judgeCopy(const Transfer &Copy) const {
  for (const Buffer *End : Copy.ends()) {
    if (!End->Start)
      return {Reason::OriginUnknown};
    if (!isBounded(Copy, *End))
      return judgeSize(*End->Start.In, Copy.extentOf(*End));
  }
  return {};
}

ArrayRef<const DeviceAccess *> Judge::accessesOf(const Region &Of) const {
  const auto Found = Accesses.find(&Of);
  if (Found == Accesses.end())
    return {};
  return Found->second;
}

Cause Judge::judgeLaunch(const Region &Of) const {
  if (Of.Body.isInvalid() && Of.Missed)
    return *Of.Missed;
  for (const DeviceAccess *Access : accessesOf(Of))
    if (const Cause Why = judgeSide(*Access->Where.In, Access->Memory.Is);
        Why.Is != Reason::Judged)
      return Why;
  return {};
}

Cause Judge::judgeCode(const Region &Of) const {
  if (Of.Missed)
    return *Of.Missed;
  for (const DeviceAccess *Access : accessesOf(Of)) {
    const Object &Block = *Access->Where.In;
    // Of a library's own accesses, only the side is checked.
    if (Access->Size == 0 ? Access->Memory.Is != Space::Unknown
                          : isBounded(*Access))
      continue;
    return Of.Kind == Region::Unlaunched
               ? Cause{Reason::SizeUnknown, "no launch is in sight"}
               : judgeSize(Block, Access->extent());
  }
  return {};
}

std::vector<GpuPlace> Judge::judgeAll() {
  for (const Transfer &Copy : Run.all<Transfer>())
    note(PlaceKind::Copy, Copy.At.Loc, [&] { return judgeCopy(Copy); });
  for (const Release &Call : Run.all<Release>())
    note(PlaceKind::Release, Call.At.Loc, [&] {
      return judgeSide(*Call.Pointer.Start.In, Call.Pointer.Memory.Is);
    });
  for (const auto &[Of] : Run.all<DeviceRunEnd>()) {
    note(PlaceKind::Launch, Of->At.Loc, [&] { return judgeLaunch(*Of); });
    note(PlaceKind::Region, Of->At.Loc, [&] { return judgeCode(*Of); });
    note(PlaceKind::Kernel, Of->Body, [&] { return judgeCode(*Of); });
  }
  DenseMap<Location, const Cause *> Dropped;
  for (const DroppedWork &Work : Run.all<DroppedWork>())
    Dropped[Work.Loc] = Work.By;

  std::vector<GpuPlace> All;
  for (const auto &[Key, Found] : Verdicts)
    All.push_back({static_cast<PlaceKind>(Key.first), Key.second,
                   *Dropped.lookup_or(Key.second, &Found.Why)});
  return All;
}

std::vector<GpuPlace> judgePlaces(const Trace &Run) {
  return Judge(Run).judgeAll();
}

} // namespace gputidy
