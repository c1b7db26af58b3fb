#include "Machine/Mapping.h"
#include "Model/Limits.h"
#include "Model/Search.h"

using namespace llvm;

namespace gputidy {

/// Whether it is unknown which bytes it covers.
static bool isScattered(const Extent &Covered) {
  return (Covered.Begin->Varies & (FromMemory | Exchanged | LoopCarried)) !=
             0 ||
         !Search(Covered, nullptr).IsPossible;
}

bool Change::isMissedBy(const Extent *Read, const Term *Size) const {
  if (IsReceived && Read && none_of(Ranges, [&](const Extent &Written) {
        return mayRunBeside(Written, *Read);
      }))
    return false;
  auto IsLeftOut = [&](const Extent &Part) {
    return all_of(
        Copied, [&](const Extent &Done) { return areApart(Part, Done, Size); });
  };
  if (Copied.size() > 1 || (!Copied.empty() && !CopiedEnd))
    return Read && any_of(Ranges, [&](const Extent &Written) {
             return overlap(Written, *Read) &&
                    (IsLeftOut(*Read) || IsLeftOut(Written));
           });
  if (CopiedEnd)
    return Read && any_of(Ranges, [&](const Extent &Written) {
             return ((overrun(*Read, CopiedEnd) &&
                      overrun(Written, CopiedEnd)) ||
                     IsLeftOut(Written)) &&
                    overlap(Written, *Read);
           });
  return any_of(Ranges, [&](const Extent &Written) {
    if (coversAll(Written, Size))
      return true;
    if (!Read)
      return false;
    return overlap(Written, *Read) ||
           (isScattered(Written) && (IsOnlyValue || coversAll(*Read, Size))) ||
           (IsOnlyValue && isScattered(*Read));
  });
}

/// A part counts as copied if either path has copied it.
static std::shared_ptr<const Change>
mergeChanges(const std::shared_ptr<const Change> &A,
             const std::shared_ptr<const Change> &B) {
  if (!A || !B || A->Copied.size() + B->Copied.size() > 2 * MaxRanges)
    return nullptr;
  if (A == B || B->Copied.empty())
    return A;
  auto Both = std::make_shared<Change>(*A);
  append_range(Both->Copied, B->Copied);
  Both->CopiedEnd = nullptr;
  return Both;
}

/// Whether it is what a branch with that condition has received.
static bool isReceivedUnder(const Change *Writes, const Term *Condition) {
  return Writes && Writes->IsReceived &&
         all_of(Writes->Ranges, [&](const Extent &Written) {
           return Written.Known.proves(Condition);
         });
}

Mapping Mapping::merge(TermPool &Terms, const Term *Gate, const Mapping &A,
                       const Mapping &B) {
  if (A == B)
    return A;
  Mapping Both =
      A.Count == B.Count && A.Structured == B.Structured ? A : unknown();
  Both.MayBeMore |= B.MayBeMore;
  Both.IsBlank &= B.IsBlank;
  Both.IsDetached &= B.IsDetached;
  if (A.Begin != B.Begin || A.Bytes != B.Bytes)
    Both.Begin = Both.Bytes = nullptr;
  Both.LacksExtent &= B.LacksExtent;
  if (A.Seam != B.Seam)
    Both.Seam = nullptr;
  Both.OnHost = mergeChanges(Both.OnHost, B.OnHost);
  if (Both.Count > 0 && !Both.OnHost && isReceivedUnder(A.OnHost.get(), Gate))
    Both.OnHost = A.OnHost;
  else if (Both.Count > 0 && !Both.OnHost &&
           isReceivedUnder(B.OnHost.get(), Terms.negate(Gate)))
    Both.OnHost = B.OnHost;
  Both.OnDevice = mergeChanges(Both.OnDevice, B.OnDevice);
  // One level is enough for a flag, and keeps the entry small.
  auto Paths = std::make_shared<Mapping::Paths>(Mapping::Paths{Gate, A, B});
  Paths->Then.Split.reset();
  Paths->Else.Split.reset();
  Both.Split = std::move(Paths);
  return Both;
}

} // namespace gputidy
