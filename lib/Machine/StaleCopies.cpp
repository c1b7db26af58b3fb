// The part of the present table that knows which side has the latest values.

#include "Machine/DeviceRun.h"
#include "Machine/PresentTable.h"
#include "Model/Threads.h"

using namespace llvm;

namespace gputidy {

void PresentTable::noteCopied(std::shared_ptr<const Change> &Writes,
                              const Mapping &Acc, Place Start,
                              const Section &Data) {
  if (!Writes || Writes->IsLost)
    return;
  if (!Data.Bytes || Data.HasRows || Data.Bytes == Acc.Bytes ||
      Data.Bytes == Start.In->Size || Writes->Copied.size() >= MaxRanges) {
    Writes.reset();
    return;
  }
  Change Rest = {
      .At = Writes->At, .Ranges = Writes->Ranges, .Copied = Writes->Copied};
  if (Start.Offset->is(0) && Rest.Copied.empty()) {
    Rest.CopiedEnd = Data.Bytes;
    Rest.CopiedAt = Out.keep(Data.At);
  }
  Rest.Copied.push_back({Start.Offset, Data.Bytes, Now.Known, M.Within});
  Writes = std::make_shared<Change>(std::move(Rest));
}

/// Copies data that is present, which brings both sides up to date.
void PresentTable::refresh(Place Start, const Section &Data, bool ToDevice) {
  transfer(Start, Data, ToDevice);
  Mapping &Acc = mapping(*Start.In);
  noteCopied(ToDevice ? Acc.OnHost : Acc.OnDevice, Acc, Start, Data);
  if (!ToDevice)
    Acc.OnHost.reset();
  else if (Acc.OnDevice && !Acc.OnDevice->IsLost)
    Acc.OnDevice.reset();
  Acc.IsBlank &= !ToDevice;
}

/// Whether a read sees what was there before the construct, in some iteration.
static bool readsOldValue(const DeviceAccess &Read,
                          ArrayRef<const DeviceAccess *> All, bool IsBlank) {
  if (Read.IsPointer || Read.IsPresumed)
    return false;
  auto IsWrite = [](const DeviceAccess *Other) {
    return Other->Stored != nullptr;
  };
  if (none_of(All, IsWrite))
    return true;
  // Otherwise an earlier iteration may have written it, though not for the
  // first, and no parallel one can be relied on.
  return all_of(Read.Guards,
                [&](const Term *Guard) {
                  return isLoopTest(Guard, Read.Within) ||
                         (IsBlank && Guard->Varies != 0 &&
                          (Guard->Varies & ~AnyDimension) == 0);
                }) &&
         all_of(make_filter_range(All, IsWrite),
                [&](const DeviceAccess *Write) {
                  return IsBlank || Write->Where.Offset == Read.Where.Offset;
                });
}

/// Records a read of a device copy that is blank, or whose original IsChanged.
void PresentTable::noteStale(const Object &Block, const Site &At,
                             StringRef Text, bool IsChanged) {
  const Mapping &Acc = contents(Block).Acc;
  record(StaleRead{At,
                   !IsChanged                ? StaleRead::NeverCopied
                   : Acc.OnHost->IsOnlyValue ? StaleRead::Remapped
                                             : StaleRead::OnDevice,
                   &Block, Text, IsChanged ? Acc.OnHost->At : *Acc.At, nullptr,
                   IsChanged ? Acc.OnHost->CopiedAt : nullptr});
  mapping(Block).fillDeviceCopy();
}

/// Records an update that loses the values which the host has.
void PresentTable::checkDownload(const Object &Block, const Site &At) {
  const Contents &Held = contents(Block);
  if (!Held.Acc.IsBlank || Held.Acc.Count <= 0 || !isJudged(Block) ||
      isShared(Block) || Block.HasDeviceAddress || !Block.isBlock() ||
      Block.Like || (Held.Cells.empty() && Held.Rest->isUndefined()))
    return;
  record(StaleRead{At, StaleRead::BlankUpdate, &Block, "", *Held.Acc.At});
  mapping(Block).fillDeviceCopy();
}

void PresentTable::checkReads(const Object &Block,
                              ArrayRef<const DeviceAccess *> Accesses) {
  const Mapping &Acc = contents(Block).Acc;
  for (const DeviceAccess *Read : Accesses) {
    if (Read->Stored)
      return;
    const Extent Covered = Read->extent();
    const bool IsStale =
        Acc.OnHost && Acc.OnHost->isMissedBy(&Covered, Read->Memory.Size);
    if ((!IsStale && !Acc.IsBlank) ||
        !readsOldValue(*Read, Accesses, Acc.IsBlank))
      continue;
    return noteStale(Block, Read->At, Read->Text, IsStale);
  }
}

void PresentTable::useAddress(const Object &Block, ArrayRef<Touch> Touches,
                              const QueuedUse &By) {
  const Mapping Acc = contents(Block).Acc;
  if (!isJudged(Block) || Block.HasDeviceAddress)
    return;
  Change Written = {.At = By.At, .IsOnlyValue = Acc.IsBlank};
  const bool Writes = any_of(Touches, std::mem_fn(&Touch::Writes));
  for (const Touch &Use : Touches) {
    if (Use.IsVague || Acc.Count == 0)
      continue;
    if (Use.Writes) {
      Written.Ranges.push_back(Use.Covered);
    } else if (const bool IsStale =
                   Acc.OnHost && Acc.OnHost->isMissedBy(
                                     &Use.Covered, M.Storage.sizeOf(Block));
               !Writes && (IsStale || Acc.IsBlank)) {
      return noteStale(Block, By.At, "", IsStale);
    }
  }
  if (!Writes)
    return;
  mapping(Block).fillDeviceCopy();
  // A library's input may lack its `const`.
  if (!Written.Ranges.empty() && !Acc.OnDevice &&
      (By.What != QueuedUse::LibraryWork || Acc.IsBlank))
    mapping(Block).OnDevice = std::make_shared<Change>(std::move(Written));
}

void PresentTable::useReduced(const Section &Result, bool Writes) {
  const Place At = M.Storage.locate(Result.Start.T);
  if (!At || !Result.Bytes || !isJudged(*At.In) || At.In->HasDeviceAddress ||
      contents(*At.In).Acc.Count == 0)
    return;
  const Extent Covered = {At.Offset, Result.Bytes, Now.Known, M.Within};
  const Mapping &Acc = contents(*At.In).Acc;
  if (Writes)
    mapping(*At.In).OnDevice =
        std::make_shared<Change>(Change{Result.At, {Covered}});
  else if (const bool IsStale =
               Acc.OnHost && Acc.OnHost->isMissedBy(&Covered, At.In->Size);
           IsStale || Acc.IsBlank)
    noteStale(*At.In, Result.At, "", IsStale);
}

Change::Numbers PresentTable::numbersIn(const Object &Block) const {
  Change::Numbers Found;
  if (BeforeRegion)
    for (const Cell &C : contents(Block, *BeforeRegion).Cells)
      // Zero is what a flag or a sum that has been lost is compared with.
      if (const Term *T = C.Held.T;
          T && (T->isConstant() ? !T->is(0) : T->real().value_or(0) != 0))
        Found.emplace_back(C.IsSpread ? nullptr : C.Offset, T);
  return Found;
}

void PresentTable::useDeviceCopy(const Object &Block,
                                 ArrayRef<const DeviceAccess *> Accesses) {
  checkReads(Block, Accesses);
  Change Written;
  for (const DeviceAccess *Write : Accesses)
    if (Write->Stored && Written.Ranges.empty())
      Written = {Write->At, {Write->extent()}};
    else if (Write->Stored && Written.Ranges.size() < MaxRanges)
      Written.Ranges.push_back(Write->extent());
  if (Written.Ranges.empty())
    return;
  const DeviceAccess &First = *Accesses[0];
  Written.OnOtherSide = numbersIn(Block);
  Mapping &Acc = mapping(Block);
  Written.IsMarker = Accesses.size() == 1 && !First.Within && !Acc.IsBlank &&
                     First.Guards.empty() && First.Stored->isConstant();
  Written.IsOnlyValue =
      Acc.IsBlank || (Acc.OnDevice && Acc.OnDevice->IsOnlyValue);
  Acc.OnDevice = std::make_shared<Change>(std::move(Written));
  Acc.fillDeviceCopy();
}

void PresentTable::addMirror(Object &Array, Object &Mirror,
                             const Site *Changed) {
  Array.Mirror = &Mirror;
  Mirror.MirrorOf = &Array;
  mapping(Mirror) = {.Count = 1, .Structured = 1, .At = &Mirror.Origin};
  refreshMirror(Mirror, Changed);
}

void PresentTable::refreshMirror(const Object &Mirror, const Site *Changed) {
  Mapping &Acc = mapping(Mirror);
  Acc.OnHost.reset();
  Acc.OnDevice.reset();
  if (Changed && Mirror.Size && Acc.Count > 0)
    Acc.OnDevice = std::make_shared<Change>(
        Change{*Changed, {{Terms.constant(0), Mirror.Size, Now.Known}}});
}

void PresentTable::useArray(Object &Array,
                            ArrayRef<const DeviceAccess *> Accesses) {
  for (const DeviceAccess *Write : Accesses)
    if (Write->Stored)
      Array.FilledAt = Write->At;
  if (const Object *Mirror = Array.Mirror;
      Mirror && !Mirror->Untracked && contents(*Mirror).Acc.Count > 0)
    useDeviceCopy(*Mirror, Accesses);
}

void PresentTable::loseWrite(Object &Scalar, const Site &At) {
  if (!Scalar.Size)
    return;
  Scalar.IsForOpenMp = true;
  mapping(Scalar).OnDevice = std::make_shared<Change>(
      Change{At,
             {{Terms.constant(0), Scalar.Size, Now.Known}},
             false,
             true,
             numbersIn(Scalar)});
}

void PresentTable::finishReduction(const Section &Result) {
  M.Storage.forEachPlace(Result.Start.T, [&](Place At) {
    M.Storage.forget(At, Result.Bytes);
    M.Storage.changeUnseen(*At.In);
    // It is written on one side or both, as the table has it.
    mapping(*At.In).fillDeviceCopy();
  });
}

} // namespace gputidy
