// The end of the machine's blocks: releases, uses after them, and leaks.

#include "Machine/Machine.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;

namespace gputidy {

bool Machine::checkAlive(const Object &Block, const Site &At,
                         FreedUse::Form Kind) {
  const Contents &Held = contents(Block);
  if (!Held.End || !Now.Known.proves(Held.Freed) || isInDoubt(Block))
    return true;
  record(FreedUse{At, Kind, &Block, Held.End});
  return false;
}

void Machine::free(const Object &Block, const Site &At, StringRef Function,
                   bool IsGpuCall) {
  if (!checkAlive(Block, At, FreedUse::Released))
    return;
  if (IsGpuCall && (Block.Where == Space::Unknown || Block.IsInGraph))
    Revivable.insert(&Block);
  vacate(Block, Leak::HolderFreed, At);
  Contents &Held = modify(Block);
  Held.Freed = Terms.boolean(true);
  // What the CPU alone allocates and frees is for other tools.
  if (isGpuMemory(Block.Where) || (IsGpuCall && Block.Where == Space::Unknown))
    Held.End = Out.keep(Demise{At, Function});
}

void Machine::launchGraph() {
  // The graph may record events and wait for them.
  wait({});
  for (const Object *Block : Revivable) {
    modify(*Block).Freed = nullptr;
    modify(*Block).End = nullptr;
  }
}

void Machine::resetDevice(const Site &At, StringRef Function) {
  wait({});
  Now.HeapUser = nullptr;
  const Demise *End = Out.keep(Demise{At, Function});
  for (const auto &[Block, Device] : GpuBlocks) {
    if (!Now.Objects.find(Block->Index) || contents(*Block).Freed)
      continue;
    Block->Untracked = true;
    if (Device != Now.CurrentDevice || Block->IsStreamOrdered ||
        Block->From == Family::Nccl || Block->From == Family::Declared)
      continue;
    modify(*Block).Freed = Terms.boolean(true);
    modify(*Block).End = End;
  }
}

void Machine::dropContext() {
  wait({});
  switchAccDevice();
  for (Object *Block : make_first_range(GpuBlocks))
    Block->Untracked |= !Block->IsStreamOrdered;
}

void Machine::doubtLastAllocation() {
  if (!GpuBlocks.empty())
    GpuBlocks.back().first->Untracked = true;
}

void Machine::untrack(const Term *Pointer) {
  for (Object *Target : targets(Pointer))
    Target->Untracked = true;
}

void Machine::untrackHeld(const Object &Holder) {
  for (Object *Target : pointees(Holder))
    Target->Untracked = true;
}

void Machine::hold(const Object &Holder, const Term *Pointer) {
  for (Object *Target : targets(Pointer))
    if (Target->From != Family::None && isGpuMemory(Target->Where) &&
        !is_contained(Target->Holders, &Holder)) {
      if (Target->Holders.size() >= 32)
        Target->Untracked = true;
      else
        Target->Holders.push_back(&Holder);
    }
}

void Machine::lose(const Term *Pointer, const Object &Holder, Leak::Cause How,
                   const Site &At) {
  if (Foreign != 0)
    return;
  for (const Object *Target : targets(Pointer))
    if (!Target->Holders.empty() && !Target->Untracked)
      Losses.push_back({At, How, Target, &Holder});
}

void Machine::vacate(const Object &Holder, Leak::Cause How, const Site &At) {
  for (const Cell &C : contents(Holder).Cells)
    if (C.Held.T && !C.SparesPointers)
      lose(C.Held.T, Holder, How, At);
  if (const Mapping &Acc = contents(Holder).Acc;
      Acc.Count > Acc.Structured && !Holder.Untracked &&
      Options.memoryModel() == MemoryModel::Separate) {
    record(
        MappingFault{At, MappingFault::FreedWhileMapped, &Holder,
                     How == Leak::OutOfScope ? "goes out of scope" : "is freed",
                     Acc.At, InMain ? NoMoreMappings : nullptr});
    mapping(Holder) = Mapping::unknown();
  }
}

void Machine::noteMapping(const Object &Block) {
  EverMapped.insert(&Block);
  *std::exchange(NoMoreMappings, Out.keep(true)) = false;
}

void Machine::switchAccDevice() {
  for (const Object *Block : EverMapped)
    if (Now.Objects.find(Block->Index))
      mapping(*Block) = Mapping::unknown();
}

bool Machine::isLeaked(const Object &Block) {
  if (Block.Untracked || Block.Escaped || Block.Where == Space::DeviceHeap ||
      !Now.Objects.find(Block.Index) || isInDoubt(Block))
    return false;
  const Contents &Held = contents(Block);
  if (Held.Freed && !Now.Known.refutes(Held.Freed))
    return false;
  // A block of some paths only: a later test may rule those paths out, in a way
  // that the facts do not show.
  if (Held.Made && !Now.Known.proves(Held.Made) &&
      (Now.Known.refutes(Held.Made) ||
       any_of(Now.Known.latest(),
              [&](const Term *Fact) { return Fact->Id > Block.Address->Id; })))
    return false;
  return none_of(Block.Holders, [&](const Object *Holder) {
    const Term *Freed = contents(*Holder).Freed;
    return !(Freed && Now.Known.proves(Freed)) &&
           is_contained(pointees(*Holder), &Block);
  });
}

void Machine::reportLeaks(size_t FirstLoss, const Term *Returned,
                          const Site *Exit) {
  SmallPtrSet<const Object *, 8> Seen;
  for (Leak Loss : reverse(drop_begin(Losses, FirstLoss))) {
    if (!Now.Alive || !Seen.insert(Loss.Block).second ||
        (Returned && is_contained(targets(Returned), Loss.Block)) ||
        !isLeaked(*Loss.Block))
      continue;
    if (Exit && Loss.How == Leak::OutOfScope)
      Loss.At = *Exit;
    record(Loss);
  }
}

} // namespace gputidy
