#include "Machine/Machine.h"

using namespace llvm;

namespace gputidy {

void Ordering::enqueue(Pending Work) {
  Work.Pinned = Work.Block && (Work.Block->Where == Space::Pinned ||
                               contents(*Work.Block).Registered);
  if (!Now.Runtime.Capturing)
    Now.Queued.add(std::move(Work), Now.Known, Terms);
  trimQueues();
}

void Ordering::trimQueues() {
  while (Now.Queued.size() > MaxQueued)
    record(DroppedWork{Now.Queued.dropOldest().At.Loc, &TooMuchQueued});
}

void Ordering::withdraw(const Object &Block, EarlyRelease::Cause How,
                        const Site &At, bool KnownPinned) {
  bool Pending::*const Needs = How == EarlyRelease::Unmapped
                                   ? &Pending::NeedsMapping
                                   : &Pending::NeedsHost;
  if (const Pending *Work = Now.Queued.unfinished(&Block, Needs, Now.Known))
    record(
        EarlyRelease{At, How, &Block, Work->Pinned || KnownPinned, Work->Use});
  Now.Queued.drop(&Block, Needs);
}

void Ordering::checkQueues(const Object &Block, ArrayRef<Touch> Touches,
                           const Site &At, const NamedQueue *From,
                           bool Pending::*Needs) {
  if (Now.Queued.empty() || Now.Runtime.Capturing)
    return;
  const Touch *Mine = nullptr;
  const Touch *Theirs = nullptr;
  auto Conflicts = [&](const Pending &Work) {
    if (From && Queues::mayCover(From->On, Work, Now.Known, Terms))
      return false;
    for (const Touch &A : Touches)
      for (const Touch &B : *Work.Touches)
        if ((A.Writes || B.Writes) && !(A.IsAtomic && B.IsAtomic) &&
            (overlap(B.Covered, A.Covered) ||
             coversAll(B.Covered, M.Storage.sizeOf(Block)))) {
          Mine = &A;
          Theirs = &B;
          return true;
        }
    return false;
  };
  if (const Pending *Work =
          Now.Queued.unfinished(&Block, Needs, Now.Known, Conflicts)) {
    record(EarlyAccess{At, &Block, Mine->Writes, From ? From->Name : "",
                       Work->Use, Theirs->Writes, Work->Pinned, false,
                       Needs == &Pending::NeedsMapping});
    // The wait that mends this covers what follows too.
    for (const QueueId On : to_vector(Work->Waiters))
      wait(On);
  } else if (const Pending *Kernel =
                 Block.Where == Space::Managed && !From
                     ? Now.Queued.unfinished(nullptr, Needs, Now.Known)
                     : nullptr) {
    record(EarlyAccess{At, &Block, Touches[0].Writes, "", Kernel->Use, false,
                       false, true});
    Now.Queued.drop(nullptr, Needs);
  }
}

void Ordering::queueUse(const NamedQueue *Queue, const Object &Block,
                        ArrayRef<Touch> Touches, const QueuedUse &Use,
                        bool Pending::*Needs) {
  checkQueues(Block, Touches, Use.At, Queue, Needs);
  if (!Queue)
    return;
  Pending Work = {{Use.At, Use.What, Queue->Name},
                  &Block,
                  {Queue->On},
                  std::make_shared<SmallVector<Touch, 0>>(Touches)};
  Work.*Needs = true;
  enqueue(std::move(Work));
}

bool Ordering::isWatched(const Object &Of) const {
  const Mapping &Acc = contents(Of).Acc;
  return !Of.Type || Of.Type->Kind == DataType::Array ||
         isGpuMemory(Of.Where) || !Now.Queued.empty() || Acc.Count > 0 ||
         Acc.OnDevice || Acc.Split;
}

void Ordering::noteHostUse(const Object &Block, const Touch &Use,
                           const Site &At, StringRef Text) {
  const Mapping &Acc = Use.Writes && contents(Block).Acc.Split
                           ? mapping(Block)
                           : contents(Block).Acc;

  if ((Acc.Count == 0 && !Acc.OnDevice) || Use.IsPointer)
    return;
  if (!Use.Writes) {
    if (!Acc.OnDevice || Block.HasDeviceAddress || Block.Untracked ||
        none_of(Acc.OnDevice->Ranges, [&](const Extent &Written) {
          return overlap(Written, Use.Covered) ||
                 coversAll(Written, M.Storage.sizeOf(Block));
        }))
      return;
    Out.ProbesSharedMemory |= Acc.OnDevice->IsMarker && M.InCondition;
    record(StaleRead{At, StaleRead::OnHost, &Block, Text, Acc.OnDevice->At,
                     Acc.Count == 0 && !Acc.MayBeMore ? Acc.At : nullptr});
  } else if (Acc.Count > 0 &&
             (!Acc.OnHost || Acc.OnHost->Ranges.size() < MaxRanges)) {
    Change Newer = Acc.OnHost ? *Acc.OnHost : Change{At, {}};
    Newer.Ranges.push_back(Use.Covered);
    mapping(Block).OnHost = std::make_shared<Change>(std::move(Newer));
  }
  mapping(Block).OnDevice.reset();
}

void Ordering::touchOnHost(const Object &Block, const Touch &Use,
                           const Site &At, StringRef Text, StringRef Function) {
  if (!M.Life.checkAlive(Block, At, FreedUse::OnHost))
    return;
  if (!Use.IsAtomic)
    checkQueues(Block, Use, At, nullptr, &Pending::NeedsHost);
  // The host may poll a flag by which the GPU says how far it is.
  else if (!Use.Writes &&
           (isGpuMemory(Block.Where) || contents(Block).Registered ||
            Block.Where == Space::Unknown))
    wait({});
  noteHostUse(Block, Use, At, Text);
  const KnownSpace Memory = M.Storage.spaceOf(Block);
  if (Memory.Is != Space::Unknown)
    record(HostAccess{At, &Block, Memory, Use.Covered, Use.Writes, Text,
                      Function, Out.tick()});
}

} // namespace gputidy
