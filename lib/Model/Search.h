// Finds iterations in which an extent covers certain bytes, for given values of
// its unknowns.

#ifndef GPUTIDY_MODEL_SEARCH_H
#define GPUTIDY_MODEL_SEARCH_H

#include "Model/Extent.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"

namespace gputidy {

using Leaves = llvm::SmallSetVector<const Term *, 8>;

constexpr size_t MaxUnknowns = 8;

/// The unknowns in the terms, which may be null. A shift or a mask of a counter
/// is no unknown.
Leaves leavesOf(llvm::ArrayRef<const Term *> Terms);
bool hasPart(const Term *T, llvm::function_ref<bool(const Term &)> Matches);
bool isRemainder(const Term &T);

/// Looks for the iterations in which an extent reaches furthest. It tries the
/// first and the last of each loop, and asks the solver only if it is told to.
class Search {
public:
  /// The counters of the loops that are also around Beside, or around Pinned,
  /// stay at zero.
  Search(const Extent &Covered, const Extent *Beside,
         const Loop *Pinned = nullptr);

  /// Whether the facts allow these values of the unknowns.
  bool allows(const Valuation &Values) const;
  /// Calls Visit with the values in some iterations that are really run.
  void explore(Valuation Values,
               llvm::function_ref<void(const Valuation &)> Visit) const;
  /// Whether the extent and its guards only rise or fall with each counter, so
  /// that those iterations are the furthest.
  bool isMonotonic() const;
  /// Calls Visit with an iteration in which Goal holds, if the solver finds
  /// one.
  void solve(Valuation Values, const Term *Goal, Asker By,
             llvm::function_ref<void(const Valuation &)> Visit) const;
  /// Ranges of bytes that are covered. There is one for all iterations, unless
  /// they leave gaps.
  llvm::SmallVector<Interval, 1> spans(const Valuation &Values) const;
  /// What some single iterations cover, from the first byte to past the last.
  llvm::SmallVector<Interval> samples(Valuation Values) const;
  /// Whether an iteration is found that covers the byte.
  bool reaches(Valuation Values, int64_t Byte) const;
  /// Values for the unknowns that only say how a guarded range is dealt out to
  /// threads, as a block size from the occupancy API does.
  Valuation strides() const;
  bool isCounter(const Term *T) const { return Counters.contains(T); }

  const Extent &Covered;
  /// What the extent depends on, beside the loops' counters.
  Leaves Unknowns;
  /// False if a loop or a guard does something that is not followed.
  bool IsPossible = true;

private:
  std::optional<Interval> bytesAt(const Valuation &Values) const;
  void descend(llvm::ArrayRef<const Loop *> Open, Valuation &Values,
               llvm::function_ref<void(const Valuation &)> Visit) const;
  int64_t lastPassing(const Term *Counter, int64_t Last,
                      Valuation &Values) const;

  Leaves Counters;
  /// Those that matter, outermost first.
  llvm::SmallVector<const Loop *> Loops;
  llvm::SmallVector<const Term *> OnCounters;
  llvm::SmallVector<const Term *> OnPinned;
  llvm::SmallVector<const Term *> OnUnknowns;
};

} // namespace gputidy

#endif
