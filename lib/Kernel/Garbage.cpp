// Shared memory that a thread reads before any has written it, and that then
// goes into a result.

#include "Kernel/BlockFaults.h"

using namespace llvm;

namespace gputidy {

constexpr int64_t WordSize = 4;
constexpr int64_t MaxBytes = 256;
constexpr uint16_t Never = ~0;
/// The threads that are run again, to see whether they use what they read.
constexpr size_t MaxSuspects = 8;
constexpr size_t MaxReruns = 48;

namespace {

class GarbageSearch {
public:
  GarbageSearch(Replay &Run, const BlockLog &Log);

  /// The read of an unwritten element that leads to a result; else null.
  const Visit *run();

private:
  /// A value that a thread has computed from an unwritten element.
  struct Taint {
    const Visit *Origin;
    uint16_t Barriers;
  };

  void noteUnseen(const Object &Target, uint16_t Barriers);
  bool isUnwritten(int64_t Address, uint16_t Barriers) const;
  const Taint *taintAt(int64_t Address, uint16_t Barriers) const;
  const Visit *originOf(uint16_t Thread, int64_t Address) const;
  const Visit *follow(uint16_t Thread);

  Replay &Run;
  const BlockLog &Log;
  /// For each word, the barriers before each write that gives it a value.
  DenseMap<int64_t, SmallVector<uint16_t, 2>> Words;
  /// The barriers before the first write that is not logged. Null stands for
  /// dynamic shared memory, which has many names.
  DenseMap<const Object *, uint16_t> Unseen;
  DenseMap<int64_t, SmallVector<const Visit *, 1>> Readers;
  DenseMap<int64_t, SmallVector<Taint, 1>> Taints;
  SmallVector<uint16_t> Open;
};

} // namespace

static bool isInSight(const Object &Target) {
  return !Target.Untracked && !Target.Escaped && !Target.FilledUnseen;
}

void GarbageSearch::noteUnseen(const Object &Target, uint16_t Barriers) {
  uint16_t &First =
      Unseen.try_emplace(Target.IsDynamicShared ? nullptr : &Target, Barriers)
          .first->second;
  First = std::min(First, Barriers);
}

GarbageSearch::GarbageSearch(Replay &Run, const BlockLog &Log)
    : Run(Run), Log(Log) {
  for (const auto &[Target, Barriers] : Log.WrittenUnseen)
    noteUnseen(*Target, Barriers);
  for (const Object *Target : make_first_range(Run.Code.Accesses))
    if (!isInSight(*Target))
      noteUnseen(*Target, 0);
  for (const Visit &Write : Log.Visits) {
    if (Write.Placed != Number::Known || !Write.Of->Initializes)
      continue;
    const auto Size = static_cast<int64_t>(Write.Of->Size);
    if (Size > MaxBytes)
      noteUnseen(*Write.Of->Where.In, Write.Barriers);
    for (int64_t At = 0; At < std::min(Size, MaxBytes); At += WordSize)
      if (auto &Times = Words[(Write.Address + At) / WordSize];
          !is_contained(Times, Write.Barriers))
        Times.push_back(Write.Barriers);
  }
}

bool GarbageSearch::isUnwritten(int64_t Address, uint16_t Barriers) const {
  if (const auto Times = Words.find(Address / WordSize);
      Times != Words.end() && *min_element(Times->second) <= Barriers)
    return false;
  const Object *Target = Run.objectAt(Address);
  return Target && Target->Where == Space::Shared &&
         Unseen.lookup_or(Target->IsDynamicShared ? nullptr : Target, Never) >
             Barriers &&
         address::offsetOf(Address) >= 0 &&
         address::offsetOf(Address) <
             Run.sizeOf(*Target).value_or(Interval::Max);
}

const GarbageSearch::Taint *GarbageSearch::taintAt(int64_t Address,
                                                   uint16_t Barriers) const {
  const auto All = Taints.find(Address);
  if (All == Taints.end())
    return nullptr;
  for (const Taint &Next : All->second)
    if (Next.Barriers < Barriers && none_of(
                                        Words.lookup(Address / WordSize),
                                        [&](uint16_t Written) {
                                          return Written > Next.Barriers &&
                                                 Written <= Barriers;
                                        }))
      return &Next;
  return nullptr;
}

const Visit *GarbageSearch::originOf(uint16_t Thread, int64_t Address) const {
  for (const Visit *Read : Readers.lookup(Address)) {
    if (Read->Thread != Thread)
      continue;
    if (isUnwritten(Address, Read->Barriers))
      return Read;
    if (const Taint *Earlier = taintAt(Address, Read->Barriers))
      return Earlier->Origin;
  }
  return nullptr;
}

const Visit *GarbageSearch::follow(uint16_t Thread) {
  const GarbageTrail Trail =
      Run.followGarbage(Thread, [&](int64_t Address, uint16_t Barriers) {
        return isUnwritten(Address, Barriers) || taintAt(Address, Barriers);
      });
  for (const auto &[From, To, Barriers] : Trail.Spread) {
    const Visit *Origin = originOf(Thread, From);
    if (!Origin || any_of(Taints.lookup(To), [&](const Taint &Earlier) {
          return Earlier.Barriers == Barriers;
        }))
      continue;
    Taints[To].push_back({Origin, Barriers});
    const auto Later = Readers.lookup(To);
    const auto *Next = find_if(Later, [&](const Visit *Read) {
      return Read->Thread != Thread && Read->Barriers > Barriers;
    });
    if (Next != Later.end())
      Open.push_back((*Next)->Thread);
  }
  return Trail.Used != 0 ? originOf(Thread, Trail.Used) : nullptr;
}

const Visit *GarbageSearch::run() {
  auto IsSureRead = [](const Visit &Next) {
    return !Next.Of->Stored && Next.Placed == Number::Known &&
           Next.Reached == Number::Known;
  };
  for (const Visit &Read : Log.Visits)
    if (Open.size() < MaxSuspects && IsSureRead(Read) &&
        Log.Threads[Read.Thread].LastWrite > Read.Order &&
        !is_contained(Open, Read.Thread) &&
        isUnwritten(Read.Address, Read.Barriers))
      Open.push_back(Read.Thread);
  if (Open.empty())
    return nullptr;
  for (const Visit &Read : make_filter_range(Log.Visits, IsSureRead))
    Readers[Read.Address].push_back(&Read);
  std::reverse(Open.begin(), Open.end());
  for (size_t Reruns = 0; Reruns < MaxReruns && !Open.empty(); ++Reruns)
    if (const Visit *Origin = follow(Open.pop_back_val()))
      return Origin;
  return nullptr;
}

void findGarbage(Replay &Run, const BlockLog &Log,
                 std::vector<BlockFault> &Into) {
  // A pointer that a loop swaps may write any array.
  if (Run.In.Missed ||
      any_of(make_first_range(Log.WrittenUnseen),
             [](const Object *Target) { return Target->Address->Varies != 0; }))
    return;
  if (const Visit *Read = GarbageSearch(Run, Log).run())
    Into.push_back({.Is = BlockFault::Garbage,
                    .Access = Read->Of,
                    .Thread = Run.indexOf(Read->Thread),
                    .Target = Run.objectAt(Read->Address),
                    .Offset = address::offsetOf(Read->Address)});
}

} // namespace gputidy
