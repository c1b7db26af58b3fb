// Splitting and joining the machine's paths.

#include "Machine/Machine.h"

using namespace llvm;

namespace gputidy {

void Machine::assume(const Term *Condition) {
  if (const std::optional<Facts> Known = Now.Known.with(Condition))
    Now.Known = *Known;
  else
    Now.Alive = false;
  for (const Object *Block : EverMapped)
    if (const auto Paths = contents(*Block).Acc.Split)
      if (const std::optional<bool> Holds = Now.Known.decide(Paths->Gate))
        mapping(*Block) = *Holds ? Paths->Then : Paths->Else;
}

State Machine::leave() {
  ++Jumps;
  State Left = Now;
  Now.Alive = false;
  return Left;
}

const Term *Machine::branch(const Term *Condition, function_ref<void()> Then,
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

const Term *Machine::join(State Other) {
  if (!Other.Alive)
    return Terms.boolean(false);
  if (!Now.Alive) {
    Now = std::move(Other);
    return Terms.boolean(true);
  }
  const Facts::Meeting Met = Facts::meet(Other.Known, Now.Known);
  for (const uint32_t Index : Now.Objects.differences(Other.Objects)) {
    ++Steps;
    const Object &Of = *Objects[Index];
    // An object that was made on one path is what that path made of it.
    const bool IsMade = Initial[Index] == Blank;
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
    ContentsRef Merged =
        Contents::merge(Terms, Of, Met.Gate, contents(Of, Other), contents(Of));
    Now.Objects.slot(Index) = std::move(Merged);
  }
  Now.Queued = Queues::merge(Other.Queued, Other.Known, Now.Queued, Now.Known,
                             Met, Terms);
  trimQueues();
  Now.Known = Met.Known;
  if (Now.HeapLimit != Other.HeapLimit)
    Now.HeapLimit = Terms.symbol();
  if (Now.CurrentDevice != Other.CurrentDevice)
    Now.CurrentDevice = Terms.symbol();
  if (!Other.HeapUser)
    Now.HeapUser = nullptr;
  Now.Capturing |= Other.Capturing;
  return Met.Gate;
}

} // namespace gputidy
