#include "Machine/Queues.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace gputidy {

constexpr size_t MaxItems = 64;

/// The null stream or cudaStreamLegacy.
static bool isDefaultStream(const Lane &L) {
  return L.Kind == Lane::Stream && (L.Id->is(0) || L.Id->is(1));
}

static bool mayFollow(const Lane &Wait, const Lane &Work, const Facts &Known,
                      TermPool &Terms) {
  if (!Wait.Id || !Work.Id)
    return true;
  if (Wait.Kind != Work.Kind) {
    // A stream of unknown origin may be the one behind an OpenACC queue.
    const Lane &Stream = Wait.Kind == Lane::Stream ? Wait : Work;
    return Wait.Kind != Lane::Event && Work.Kind != Lane::Event &&
           Stream.Id->Points != Pointing::Distinct;
  }
  if ((isDefaultStream(Wait) && !Work.IsNonBlocking) ||
      (isDefaultStream(Work) && !Wait.IsNonBlocking))
    return true;
  return !Known.refutes(Terms.equal(Wait.Id, Work.Id));
}

bool Queues::mayCover(const Lane &On, const Pending &Work, const Facts &Known,
                      TermPool &Terms) {
  return any_of(Work.Lanes, [&](const Lane &Own) {
    return mayFollow(On, Own, Known, Terms);
  });
}

void Queues::add(Pending Work, const Facts &Known, TermPool &Terms) {
  if (Items.size() >= MaxItems)
    Items.erase(Items.begin());
  Items.push_back({std::move(Work), Terms.symbol(), Terms.boolean(true),
                   Terms.boolean(true), Known});
}

void Queues::wait(const Lane &On, const Facts &Known, TermPool &Terms) {
  erase_if(Items,
           [&](const Item &Work) { return mayCover(On, Work, Known, Terms); });
}

void Queues::order(const Lane &Leader, const Lane &Follower, const Facts &Known,
                   TermPool &Terms) {
  for (Item &Work : Items)
    if (mayCover(Leader, Work, Known, Terms) &&
        !is_contained(Work.Lanes, Follower))
      Work.Lanes.push_back(Follower);
}

const Pending *
Queues::unfinished(const Object *Block, bool Pending::*Needs,
                   const Facts &Known,
                   function_ref<bool(const Pending &)> Wanted) const {
  for (const Item &Work : reverse(Items)) {
    if (Work.Block != Block || !(Work.*Needs))
      continue;
    const std::optional<Facts> IfQueued = Known.with(Work.Queued);
    if (IfQueued && IfQueued->proves(Work.Unwaited) &&
        (!Wanted || Wanted(Work)))
      return &Work;
  }
  return nullptr;
}

void Queues::drop(const Object *Block, bool Pending::*Needs) {
  for (Item &Work : Items)
    if (Work.Block == Block)
      Work.*Needs = false;
  erase_if(Items, [](const Item &Work) {
    return !Work.NeedsHost && !Work.NeedsMapping;
  });
}

Queues Queues::merge(const Queues &A, const Facts &OnA, const Queues &B,
                     const Facts &OnB, const Facts::Meeting &Met,
                     TermPool &Terms) {
  Queues Result;
  for (const Queues *Side : {&A, &B}) {
    const Queues &Other = Side == &A ? B : A;
    const Term *Gate = Side == &A ? Met.Gate : Terms.negate(Met.Gate);
    for (Item Work : Side->Items) {
      const auto Twin = find_if(Other.Items, [&](const Item &Candidate) {
        return Candidate.Identity == Work.Identity;
      });
      if (Twin != Other.Items.end()) {
        if (Side == &B)
          continue;
        Work.Queued = Terms.choice(Gate, Work.Queued, Twin->Queued);
        Work.Unwaited = Terms.choice(Gate, Work.Unwaited, Twin->Unwaited);
        Work.NeedsHost &= Twin->NeedsHost;
        Work.NeedsMapping &= Twin->NeedsMapping;
        for (const Lane &On : Twin->Lanes)
          if (!is_contained(Work.Lanes, On))
            Work.Lanes.push_back(On);
      } else if (Work.Since.since(Side == &A ? OnB : OnA).empty()) {
        // It is older than the branch, so the other path has waited for it.
        Work.Unwaited = Terms.both(Work.Unwaited, Gate);
      } else {
        Work.Queued = Terms.both(Work.Queued, Gate);
      }
      Work.Since = Met.Known;
      Result.Items.push_back(std::move(Work));
    }
  }
  if (Result.Items.size() > MaxItems)
    Result.Items.erase(Result.Items.begin(), Result.Items.end() - MaxItems);
  return Result;
}

} // namespace gputidy
