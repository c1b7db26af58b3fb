#include "Machine/Queues.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace gputidy {

/// The null stream or cudaStreamLegacy.
static bool isDefaultStream(const QueueId &L) {
  return L.Kind == QueueId::Stream && (L.Id->is(0) || L.Id->is(1));
}

static bool mayFollow(const QueueId &Wait, const QueueId &Work,
                      const Facts &Known, TermPool &Terms) {
  if (!Wait.Id || !Work.Id)
    return true;
  if (Wait.Kind != Work.Kind) {
    // A stream of unknown origin may be the one behind an OpenACC queue.
    const QueueId &Stream = Wait.Kind == QueueId::Stream ? Wait : Work;
    return Wait.Kind != QueueId::Event && Work.Kind != QueueId::Event &&
           Stream.Id->Points != Pointing::Distinct;
  }
  if ((isDefaultStream(Wait) && !Work.IsNonBlocking) ||
      (isDefaultStream(Work) && !Wait.IsNonBlocking))
    return true;
  // A handle that is kept as an integer may be any.
  if (Wait.Id->isLoad() != Work.Id->isLoad() &&
      (Wait.Id->Points == Pointing::Distinct ||
       Work.Id->Points == Pointing::Distinct))
    return true;
  return !Known.refutes(Terms.equal(Wait.Id, Work.Id));
}

bool Queues::mayCover(const QueueId &On, const Pending &Work,
                      const Facts &Known, TermPool &Terms) {
  return any_of(Work.Waiters, [&](const QueueId &Own) {
    return mayFollow(On, Own, Known, Terms);
  });
}

std::vector<Queues::Item> &Queues::ownItems() {
  if (Items.use_count() != 1)
    Items = std::make_shared<std::vector<Item>>(items().vec());
  return *Items;
}

void Queues::add(Pending Work, const Facts &Known, TermPool &Terms) {
  ownItems().push_back({std::move(Work), Terms.symbol(), Terms.boolean(true),
                        Terms.boolean(true), Known});
}

QueuedUse Queues::dropOldest() {
  const QueuedUse Oldest = items().front().Use;
  std::vector<Item> &Own = ownItems();
  Own.erase(Own.begin());
  return Oldest;
}

void Queues::wait(const QueueId &On, const Facts &Known, TermPool &Terms) {
  auto IsCovered = [&](const Item &Work) {
    return mayCover(On, Work, Known, Terms);
  };
  if (any_of(items(), IsCovered))
    erase_if(ownItems(), IsCovered);
}

void Queues::order(const QueueId &Leader, const QueueId &Follower,
                   const Facts &Known, TermPool &Terms) {
  for (size_t I = 0; I < items().size(); ++I)
    if (!is_contained(items()[I].Waiters, Follower) &&
        mayCover(Leader, items()[I], Known, Terms))
      ownItems()[I].Waiters.push_back(Follower);
}

const Pending *
Queues::unfinished(const Object *Block, bool Pending::*Needs,
                   const Facts &Known,
                   function_ref<bool(const Pending &)> Wanted) const {
  for (const Item &Work : reverse(items())) {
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
  if (none_of(items(), [&](const Item &Work) { return Work.Block == Block; }))
    return;
  for (Item &Work : ownItems())
    if (Work.Block == Block)
      Work.*Needs = false;
  erase_if(ownItems(), [](const Item &Work) {
    return !Work.NeedsHost && !Work.NeedsMapping;
  });
}

Queues Queues::merge(const Queues &A, const Facts &OnA, const Queues &B,
                     const Facts &OnB, const Facts::Meeting &Met,
                     TermPool &Terms) {
  Queues Result;
  Result.Joined = Met.Known;
  Result.JoinedAt = Terms.clock();
  if (A.Items == B.Items) {
    Result.Items = A.Items;
    return Result;
  }
  std::vector<Item> &All = Result.ownItems();
  for (const Queues *Side : {&A, &B}) {
    const Queues &Other = Side == &A ? B : A;
    const Term *Gate = Side == &A ? Met.Gate : Terms.negate(Met.Gate);
    for (Item Work : Side->items()) {
      const auto *Twin = find_if(Other.items(), [&](const Item &Candidate) {
        return Candidate.Identity == Work.Identity;
      });
      if (Twin != Other.items().end()) {
        if (Side == &B)
          continue;
        Work.Queued = Terms.choice(Gate, Work.Queued, Twin->Queued);
        Work.Unwaited = Terms.choice(Gate, Work.Unwaited, Twin->Unwaited);
        Work.NeedsHost &= Twin->NeedsHost;
        Work.NeedsMapping &= Twin->NeedsMapping;
        for (const QueueId &On : Twin->Waiters)
          if (!is_contained(Work.Waiters, On))
            Work.Waiters.push_back(On);
      } else if (Side->knownAt(Work).since(Side == &A ? OnB : OnA).empty()) {
        // It is older than the branch, so the other path has waited for it.
        Work.Unwaited = Terms.both(Work.Unwaited, Gate);
      } else {
        Work.Queued = Terms.both(Work.Queued, Gate);
      }
      All.push_back(std::move(Work));
    }
  }
  return Result;
}

} // namespace gputidy
