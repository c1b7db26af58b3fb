#include "Machine/DeviceRun.h"

using namespace llvm;

namespace gputidy {

void Paths::assume(const Term *Condition) {
  if (const std::optional<Facts> Known = Now.Known.with(Condition))
    Now.Known = *Known;
  else
    Now.Alive = false;
  M.Gpu.resolveMappings();
}

void Paths::end() {
  if (M.Device)
    record(ThreadExit{M.Device->position(M.site(Location())), true});
  Now.Alive = false;
}

State Paths::leave() {
  ++Jumps;
  State Left = Now;
  Now.Alive = false;
  return Left;
}

const Term *Paths::branch(const Term *Condition, function_ref<void()> Then,
                          function_ref<void()> Else) {
  if (const std::optional<bool> Holds = Now.Known.decide(Condition)) {
    (*Holds ? Then : Else)();
    return Terms.boolean(*Holds);
  }
  auto Take = [&](const Term *Holds, function_ref<void()> Arm) {
    assume(Holds);
    if (!Now.Alive)
      return;
    const uint64_t JumpsBefore = Jumps;
    Arm();
    // A test that ends the program is a check, and picks no arm.
    if (!Now.Alive && Jumps == JumpsBefore)
      Out.Origins.forEachIn(Condition,
                            [](Unknowns &Made) { Made.About.clear(); });
  };
  State Other = Now;
  Take(Condition, Then);
  std::swap(Now, Other);
  Take(Terms.negate(Condition), Else);
  return join(std::move(Other));
}

void Paths::joinThread(const State &Other) {
  ThreadState &Own = Now.Thread;
  Own.Phase = std::max(Own.Phase, Other.Thread.Phase);
  Own.MayHoldLock |= Other.Thread.MayHoldLock;
  Own.MayHoldLockOfBlock |= Other.Thread.MayHoldLockOfBlock;
  // A block is held unless a path that has made it has given it back.
  erase_if(Own.Holding, [&](const Object *Block) {
    return Other.Objects.find(Block->Index) &&
           !is_contained(Other.Thread.Holding, Block);
  });
  for (const Object *Block : Other.Thread.Holding)
    if (!Now.Objects.find(Block->Index))
      Own.Holding.push_back(Block);
}

const Term *Paths::join(State Other) {
  if (!Other.Alive)
    return Terms.boolean(false);
  if (!Now.Alive) {
    Now = std::move(Other);
    return Terms.boolean(true);
  }
  joinThread(Other);
  const Facts::Meeting Met = Facts::meet(Other.Known, Now.Known);
  SmallVector<const Object *> FreedOnOne;
  for (const uint32_t Index : Now.Objects.differences(Other.Objects)) {
    M.Steps.spend();
    const Object &Of = *M.Storage.object(Index);
    // An object that was made on one path is what that path made of it.
    const bool IsMade = M.Storage.isMadeByPath(Of);
    const bool OnOther = Other.Objects.find(Index) != nullptr;
    if (IsMade && (!OnOther || !Now.Objects.find(Index))) {
      if (OnOther)
        Now.Objects.slot(Index) = Other.Objects.slot(Index);
      if (!Of.Holders.empty()) {
        const Term *&Made = modify(Of).Made;
        const Term *Gate = OnOther ? Met.Gate : Terms.negate(Met.Gate);
        Made = Made ? Terms.both(Made, Gate) : Gate;
      }
      continue;
    }
    if (const Term *A = contents(Of, Other).Freed, *B = contents(Of).Freed;
        !A != !B && (A ? A : B)->is(1))
      FreedOnOne.push_back(&Of);
    ContentsRef Merged =
        Contents::merge(Terms, Of, Met.Gate, contents(Of, Other), contents(Of));
    Now.Objects.slot(Index) = std::move(Merged);
  }
  M.Order.join(Other.Queued, Met.Gate);
  M.Work.join(Other.Queued, Met.Gate);
  Now.Known = Met.Known;
  for (const Object *Block : FreedOnOne)
    M.Life.joinFreed(*Block);
  Now.Runtime.join(Other.Runtime, Terms);
  return Met.Gate;
}

void Paths::visit(State &Left, function_ref<void()> Step) {
  std::swap(Now, Left);
  Step();
  std::swap(Now, Left);
}

void Paths::forgetChanges(const Store &Later, Variance Varies) {
  for (const uint32_t Index : Later.differences(Now.Objects)) {
    const Object &Changed = *M.Storage.object(Index);
    M.Life.untrackHeld(Changed);
    modify(Changed).forget(Terms, Varies);
  }
}

Checkpoint Paths::save() const { return {Now, Out.mark(), M.Life.losses()}; }

void Paths::restore(const Checkpoint &Saved) {
  Now = Saved.Then;
  Out.rewind(Saved.Events);
  M.Life.keepLosses(Saved.Losses);
}

} // namespace gputidy
