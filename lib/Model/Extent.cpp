#include "Model/Extent.h"
#include "Model/Finding.h"
#include "Model/Search.h"
#include "llvm/ADT/STLExtras.h"
#include <numeric>

using namespace llvm;

namespace gputidy {

// Two primes; a number with many small factors that fills no warp; and two that
// block sizes divide.
constexpr int64_t Small = 1009;
constexpr int64_t Large = 100003;
constexpr int64_t Smooth = 2520;
constexpr int64_t Round[] = {1 << 10, 3 << 15};
constexpr int64_t Huge = 1 << 26;

static bool isRounded(const Term *T) {
  return hasPart(T, [](const Term &Part) {
    return Part.Kind == TermKind::Quotient || isRemainder(Part);
  });
}

/// The result of an operation that is not followed, such as `1 << e`, may
/// always be a round number.
static bool isComputed(const Term *Unknown) {
  return Unknown->Kind == TermKind::Opaque && !Unknown->isLoad();
}

/// Whether the loops divide an unknown with no care for the rest, and so take
/// it for a multiple.
static bool assumesMultiple(const Loop *Within) {
  auto DropsRest = [](const Term &Part) {
    return Part.Kind == TermKind::Quotient && Part.operand(0)->addend() == 0;
  };
  for (const Loop *L = Within; L; L = L->Outer)
    if (L->Trips && hasPart(L->Trips, DropsRest) &&
        !hasPart(L->Trips, isRemainder))
      return true;
  return false;
}

/// The values to try, of those that Allows takes.
static SmallVector<Valuation, 0>
trials(const Leaves &Unknowns, const Facts &Known, bool TriesRound,
       function_ref<bool(const Valuation &)> Allows) {
  SmallVector<Interval> Ranges;
  for (const Term *Unknown : Unknowns)
    Ranges.push_back(Known.range(Unknown));
  SmallVector<Valuation, 0> Tried;
  auto Try = [&](int64_t Usual, const Term *Odd = nullptr,
                 int64_t OddValue = 0) {
    Valuation Values;
    for (const auto [Unknown, Range] : zip(Unknowns, Ranges))
      Values[Unknown] = std::max(
          Range.Low, std::min(Unknown == Odd ? OddValue : Usual, Range.High));
    if (Allows(Values))
      Tried.push_back(std::move(Values));
  };
  Try(Small);
  if (Unknowns.empty())
    return Tried;
  Try(Smooth);
  for (const Term *Unknown : Unknowns) {
    Try(Small, Unknown, Large);
    Try(Smooth, Unknown, 2);
  }
  // A test such as `n & 255` may have let only round numbers pass.
  TriesRound |= any_of(leavesOf(Known.latest()), [&](const Term *Tested) {
    return isComputed(Tested) && any_of(Unknowns, [&](const Term *Unknown) {
             return Tested != Unknown && Tested->mentions(Unknown);
           });
  });
  if (TriesRound || Tried.empty())
    for (const int64_t Value : Round)
      Try(Value);
  // As in `(n | 255) + 1`.
  for (const Term *Unknown : make_filter_range(Unknowns, isComputed))
    Try(Round[0], Unknown, Round[0] - 1);
  return Tried;
}

static std::string describeTrial(const Leaves &Unknowns,
                                 const Valuation &Values) {
  std::string Text;
  for (const Term *Unknown : Unknowns) {
    if (Unknown->Name.empty())
      return " for some sizes";
    Text += (Text.empty() ? " when " : " and ") + quoted(Unknown->Name) +
            " is " + grouped(Values.lookup(Unknown));
  }
  return Text;
}

std::optional<Overrun> overrun(const Extent &Covered, const Term *Limit,
                               bool IsOneElement) {
  if (!Limit || !Covered.Bytes)
    return std::nullopt;
  const Facts &Known = Covered.Known;
  TermPool &Terms = Known.terms();
  Limit = Known.resolve(Limit);
  const Term *End = Known.resolve(Terms.add(Covered.Begin, Covered.Bytes));
  if (Known.refutes(Terms.less(Limit, End)))
    return std::nullopt;

  const Search Iterations(Covered, nullptr);
  Leaves Unknowns = leavesOf(Limit);
  Unknowns.remove_if(
      [&](const Term *Leaf) { return Iterations.isCounter(Leaf); });
  // A count that a caller gives is not meant to be one always.
  if (IsOneElement && Iterations.Unknowns.size() == 1 &&
      Iterations.Unknowns[0]->Kind == TermKind::Symbol &&
      !Iterations.Unknowns[0]->Name.empty())
    Unknowns = Iterations.Unknowns;
  if (!Iterations.IsPossible || Unknowns.size() > MaxUnknowns ||
      Unknowns.empty() != Iterations.Unknowns.empty() ||
      !all_of(Iterations.Unknowns,
              [&](const Term *T) { return Unknowns.contains(T); }))
    return std::nullopt;

  std::optional<Overrun> First;
  for (const Valuation &Values :
       trials(Unknowns, Known,
              isRounded(Limit) || any_of(Unknowns, isComputed) ||
                  assumesMultiple(Covered.Within),
              [&](const Valuation &V) { return Iterations.allows(V); })) {
    std::optional<Overrun> Worst;
    bool Runs = false;
    Iterations.explore(Values, [&](const Valuation &Now) {
      const std::optional<int64_t> Reached = valueOf(End, Now);
      const std::optional<int64_t> Size = valueOf(Limit, Now);
      Runs = true;
      if (Reached && Size && *Size >= 0 && *Reached > *Size &&
          valueOf(Covered.Bytes, Now) > 0 && (!Worst || *Reached > Worst->End))
        Worst = {*Reached, *Size, describeTrial(Unknowns, Values)};
    });
    if (Runs && !Worst)
      return std::nullopt;
    if (!First)
      First = Worst;
  }
  return First;
}

bool coversAll(const Extent &Covered, const Term *Size, const Extent *Beside,
               const Loop *Pinned) {
  const Search Iterations(Covered, Beside, Pinned);
  if (!Size || !Covered.Bytes || !Iterations.IsPossible)
    return false;
  const auto Tried =
      trials(Iterations.Unknowns, Covered.Known, false,
             [&](const Valuation &V) { return Iterations.allows(V); });
  return !Tried.empty() && all_of(Tried, [&](const Valuation &Values) {
    const SmallVector<Interval, 1> Spans = Iterations.spans(Values);
    return Spans.size() == 1 && Spans[0].Low == 0 &&
           Spans[0].High == valueOf(Size, Values);
  });
}

/// The bytes that it may cover, by the bounds of its terms alone.
static Interval boundsOf(const Extent &Covered) {
  const Interval Begin = Covered.Begin->Bounds;
  return {Begin.Low, (Begin + (Covered.Bytes ? Covered.Bytes->Bounds
                                             : Interval::exactly(1)))
                         .High};
}

static bool meet(Interval A, Interval B) {
  return A.Low < B.High && B.Low < A.High;
}

/// Whether a byte of one of the samples is found in the other extent.
static bool hasWitness(ArrayRef<Interval> Samples, const Search &Other,
                       const Valuation &Values) {
  return any_of(Samples, [&](Interval Own) {
    return any_of(
        std::array{Own.Low, std::midpoint(Own.Low, Own.High - 1), Own.High - 1},
        [&](int64_t Byte) { return Other.reaches(Values, Byte); });
  });
}

bool overlap(const Extent &A, const Extent &B, const Loop *Pinned) {
  if (!meet(boundsOf(A), boundsOf(B)))
    return false;
  const Search InA(A, &B);
  const Search InB(B, &A, Pinned);
  Leaves Unknowns = InA.Unknowns;
  Unknowns.insert_range(InB.Unknowns);
  if (!InA.IsPossible || !InB.IsPossible)
    return A.Begin == B.Begin;
  auto Tried = trials(Unknowns, B.Known, true, [&](const Valuation &V) {
    return InA.allows(V) && InB.allows(V);
  });
  // An array whose lower bounds are unknown has no element before its start.
  auto IsBefore = [&](const Valuation &V) {
    return any_of(concat<const Interval>(InA.spans(V), InB.spans(V)),
                  [](Interval Span) { return Span.Low < 0; });
  };
  if (!Tried.empty() && IsBefore(Tried[0])) {
    Tried.truncate(1);
    for (const Term *Unknown : leavesOf({A.Begin, B.Begin}))
      if (Unknown->isLoad() && Unknown->Name.empty())
        Tried[0][Unknown] = 1;
  }
  // An unknown offset may lie past any constant range.
  Valuation Far;
  for (const Term *Unknown : Unknowns)
    Far[Unknown] = std::max(B.Known.range(Unknown).Low,
                            std::min(Huge, B.Known.range(Unknown).High));
  if (!Tried.empty() && !IsBefore(Far) && InA.allows(Far) && InB.allows(Far))
    Tried.push_back(Far);
  bool Found = false;
  for (const Valuation &Values : Tried) {
    const SmallVector<Interval> First = InA.samples(Values);
    const SmallVector<Interval> Second = InB.samples(Values);
    if (First.empty() || Second.empty())
      continue;
    if (none_of(First,
                [&](Interval X) {
                  return any_of(Second, [&](Interval Y) { return meet(X, Y); });
                }) &&
        !hasWitness(First, InB, Values) && !hasWitness(Second, InA, Values))
      return false;
    Found = true;
  }
  return Found;
}

} // namespace gputidy
