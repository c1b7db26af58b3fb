#include "Kernel/Code.h"

using namespace llvm;

namespace gputidy {

/// The body of a loop, which is added to the loop around it at its first event.
static std::vector<Statement> &bodyOf(const Loop *Within, const Region &In,
                                      uint32_t Time,
                                      std::vector<Statement> &Top) {
  if (!Within || Within == In.Grid[0])
    return Top;
  std::vector<Statement> &Outer = bodyOf(Within->Outer, In, Time, Top);
  if (Outer.empty() || Outer.back().Repeats != Within)
    Outer.push_back({.Time = Time, .Repeats = Within});
  return Outer.back().Body;
}

static MapVector<const Region *, DeviceCode> gather(const Trace &Run) {
  MapVector<const Region *, DeviceCode> All;
  for (const DeviceRunEnd &End : Run.all<DeviceRunEnd>())
    All[End.Of];
  struct Placed {
    const Region *In;
    const Loop *Within;
    Statement Is;
  };
  std::vector<Placed> Events;
  auto Add = [&](const auto &Event, Statement Is) -> DeviceCode * {
    auto *Found = All.find(Event.In);
    if (Found == All.end())
      return nullptr;
    Is.Time = Event.Time;
    Is.Guards = Event.Guards;
    if (Event.In->Grid[0])
      Events.push_back({Event.In, Event.Within, std::move(Is)});
    return &Found->second;
  };
  for (const DeviceAccess &Next : Run.all<DeviceAccess>())
    if (DeviceCode *Code = Add(Next, {.Access = &Next}))
      Code->Accesses[Next.Where.In].push_back(&Next);
  for (const Barrier &Next : Run.all<Barrier>())
    if (DeviceCode *Code = Add(Next, {.Sync = &Next}))
      Code->Barriers.push_back(&Next);
  for (const ThreadExit &Next : Run.all<ThreadExit>())
    Add(Next, {.Exit = &Next});
  for (const LoopRun &Next : Run.all<LoopRun>())
    if (DeviceCode *Code = Add(Next, {.Repeats = Next.Of, .Run = &Next}))
      Code->Loops.push_back(&Next);
  std::ranges::stable_sort(Events, {},
                           [](const Placed &Next) { return Next.Is.Time; });
  for (Placed &Next : Events)
    bodyOf(Next.Within, *Next.In, Next.Is.Time, All[Next.In].Body)
        .push_back(std::move(Next.Is));
  return All;
}

std::vector<std::pair<const ForeignArray *, const DeviceAccess *>>
findForeignUses(const Trace &Run) {
  DenseMap<const Object *, const ForeignArray *> Given;
  for (const ForeignArray &Next : Run.all<ForeignArray>())
    Given.try_emplace(Next.Block, &Next);
  std::vector<std::pair<const ForeignArray *, const DeviceAccess *>> Found;
  for (const DeviceAccess &Access :
       Given.empty() ? ArrayRef<DeviceAccess>() : Run.all<DeviceAccess>())
    if (const ForeignArray *First = Given.lookup(Access.Where.In);
        First && !Access.Where.Offset->isConstant()) {
      Found.emplace_back(First, &Access);
      Given.erase(Access.Where.In);
    }
  return Found;
}

const MapVector<const Region *, DeviceCode> &deviceCodeOf(const Trace &Run) {
  return Run.derived(gather);
}

} // namespace gputidy
