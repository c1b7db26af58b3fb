#include "Model/HeapDemand.h"
#include "Model/Limits.h"
#include "Model/Threads.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace gputidy {

// A multiprocessor of the smallest GPU holds 1,536 threads but only 16 blocks.
constexpr int64_t ThreadsPerResidentBlock = 1536 / 16;
// No GPU holds more threads at once.
constexpr int64_t MostResident = int64_t{1} << 19;
constexpr double Unbounded = std::numeric_limits<double>::infinity();
// The earlier requests that are looked at for blocks that are still live.
constexpr size_t Horizon = 64;

/// The trips of the sequential loops from Inner out to those around Until.
static Interval repeats(const Loop *Inner, const Loop *Until,
                        const Facts &Known) {
  Interval Times = Interval::exactly(1);
  for (const Loop *L = Inner; L && !isWithin(Until, L); L = L->Outer)
    if (!L->isParallel())
      Times = Times * tripsOf(*L, Known);
  return Times;
}

static Interval resident(const HeapRequest &Request, const Threads &Callers,
                         Interval Count, const Settings &Options) {
  const Region &In = *Request.In;
  const auto Most = static_cast<int64_t>(Options.ResidentThreads);
  const Interval All = Threads(In, Request.Within, {}).count();
  const int64_t PerBlock = Callers.perBlock();
  int64_t Running = Most;
  if (PerBlock < ThreadsPerResidentBlock)
    Running = std::max<int64_t>(Most / ThreadsPerResidentBlock, 1) * PerBlock;
  if (In.ThreadLimit)
    Running = std::min(
        Running, std::max<int64_t>(In.Known.range(In.ThreadLimit).Low, 1));
  // Guards let through the same share of the resident threads as of all.
  const int64_t Least =
      All.Low <= Running ? Count.Low
                         : static_cast<int64_t>(static_cast<double>(Count.Low) *
                                                static_cast<double>(Running) /
                                                static_cast<double>(All.Low));
  return {std::max(Least, std::min<int64_t>(Count.Low, 1)),
          std::min(Count.High, MostResident)};
}

static Footprint footprint(Interval Bytes, Interval Blocks) {
  const bool IsBounded =
      Bytes.High != Interval::Max && Blocks.High != Interval::Max;
  return {Bytes.Low <= 0 ? 0
                         : footprintOf(Bytes.Low).AtLeast *
                               static_cast<double>(Blocks.Low),
          IsBounded ? footprintOf(std::max<int64_t>(Bytes.High, 1)).AtMost *
                          static_cast<double>(Blocks.High)
                    : Unbounded};
}

static bool isNullTest(const Term *Guard) {
  return Guard->Points == Pointing::Nullable ||
         (Guard->Kind != TermKind::Opaque &&
          any_of(Guard->Operands,
                 [](const Operand &Part) { return isNullTest(Part.Value); }));
}

/// The demand of one request on its own.
static HeapDemand demandOf(const HeapRequest &Request, const Trace &Run,
                           const Settings &Options) {
  const Region &In = *Request.In;
  const Object &Block = *Request.Block;
  const HeapRelease *Release = nullptr;
  bool FreedLater = Block.Escaped;
  for (const HeapRelease &Candidate : Run.all<HeapRelease>()) {
    if (Candidate.In->EntryPoint != In.EntryPoint ||
        (Candidate.Block && Candidate.Block != &Block))
      continue;
    FreedLater = true;
    if (Candidate.In == &In && !Release)
      Release = &Candidate;
  }

  const Threads Callers(In, Request.Within, Request.Guards);
  Interval Count = Callers.count();
  if (In.Grid[0]) {
    Interval Most = Interval::exactly(MaxThreads);
    for (const Loop *Blocks : drop_begin(In.Grid, 3))
      Most = Most * tripsOf(*Blocks, In.Known);
    Count.High = std::max(Count.Low, std::min(Count.High, Most.High));
  }
  if (Release)
    Count = resident(Request, Callers, Count, Options);
  Interval Rounds =
      repeats(Request.Within, Release ? Release->Within : nullptr, In.Known);
  Interval Launches =
      Release ? Interval::exactly(1) : repeats(In.Repeats, nullptr, In.Known);
  // A guard may let the request through in the first round or launch only.
  for (const Term *Guard : Request.Guards) {
    if (Guard->Varies == 0 ? !isNullTest(Guard)
                           : Guard->Varies & (FromMemory | Exchanged))
      Launches.Low = 1;
    if ((Guard->Varies & ~AnyDimension) != 0 &&
        !isLoopTest(Guard, Request.Within))
      Rounds.Low = 1;
  }
  if (FreedLater)
    Launches.Low = 1;

  const Interval Bytes =
      Block.Size ? In.Known.range(In.Known.resolve(Block.Size)) : Interval();
  const Interval Blocks = Count * Rounds * Launches;
  HeapDemand Demand = {&Request,
                       static_cast<uint64_t>(std::max<int64_t>(Bytes.Low, 0)),
                       static_cast<uint64_t>(Count.Low),
                       static_cast<uint64_t>(Launches.Low),
                       static_cast<uint64_t>(Blocks.Low),
                       FreedLater};
  Demand.Total = footprint(Bytes, Blocks);
  if (In.HeapLimit->isUndefined())
    Demand.Limit = Options.HeapSize;
  else if (const Interval Set = In.Known.range(In.HeapLimit); Set.isPoint())
    Demand.Limit = Set.Low;
  return Demand;
}

/// Whether the blocks of an earlier request are sure to be live at a later one.
static bool outlasts(const HeapDemand &Earlier, const HeapRequest &Later) {
  const HeapRequest &First = *Earlier.Request;
  if (First.In == Later.In)
    return is_contained(Later.Holding, First.Block) &&
           all_of(First.Guards, [&](const Term *Guard) {
             return is_contained(Later.Guards, Guard);
           });
  return !Earlier.IsFreed && First.In->EntryPoint == Later.In->EntryPoint &&
         First.In->Known.since(Later.In->Known).empty();
}

std::vector<HeapDemand> heapDemands(const Trace &Run, const Settings &Options) {
  std::vector<HeapDemand> Own;
  for (const HeapRequest &Request : Run.all<HeapRequest>())
    Own.push_back(demandOf(Request, Run, Options));

  std::vector<HeapDemand> Demands = Own;
  for (const auto [Index, Demand] : enumerate(Demands))
    for (const HeapDemand &Earlier :
         ArrayRef(Own).take_front(Index).take_back(Horizon)) {
      const HeapRequest &Request = *Demand.Request;
      if (!outlasts(Earlier, Request)) {
        if (Earlier.Request->In == Request.In)
          Demand.Total.AtMost += Earlier.Total.AtMost;
        continue;
      }
      Demand.Total.add(Earlier.Total);
      const bool IsAlike = Earlier.Request->At.Loc == Request.At.Loc &&
                           Earlier.BlockBytes == Demand.BlockBytes;
      Demand.HasCompany |= !IsAlike;
      Demand.Blocks += IsAlike ? Earlier.Blocks : 0;
      if (IsAlike && Earlier.Request->In != Request.In)
        Demand.Launches += Earlier.Launches;
    }
  return Demands;
}

} // namespace gputidy
