#include "Model/Extent.h"
#include "Model/Finding.h"
#include "Model/Threads.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace gputidy {

using Leaves = SmallSetVector<const Term *, 8>;
using Valuation = SmallDenseMap<const Term *, int64_t, 16>;

constexpr size_t MaxUnknowns = 8;
constexpr size_t MaxLoops = 8;
// Two primes; a number with many small factors that fills no warp; and two that
// block sizes divide.
constexpr int64_t Small = 1009;
constexpr int64_t Large = 100003;
constexpr int64_t Smooth = 2520;
constexpr int64_t Round[] = {1 << 10, 3 << 15};

static Leaves leavesOf(ArrayRef<const Term *> Terms) {
  Leaves Found;
  SmallVector<const Term *> Open(Terms);
  while (!Open.empty()) {
    const Term *T = Open.pop_back_val();
    if (T && (T->Kind == TermKind::Symbol || T->Kind == TermKind::Opaque))
      Found.insert(T);
    else if (T)
      for (const Operand &Part : T->Operands)
        Open.push_back(Part.Value);
  }
  return Found;
}

static std::optional<int64_t> valueOf(const Term *T, const Valuation &Values) {
  return evaluate(T, [&](const Term *Leaf) -> std::optional<int64_t> {
    const auto Found = Values.find(Leaf);
    return Found == Values.end() ? std::nullopt : std::optional(Found->second);
  });
}

/// What T takes a counter modulo; null if nothing.
static const Term *modulusOf(const Term *T, const Term *Counter) {
  if (T->Kind == TermKind::Remainder && T->mentions(Counter))
    return T->operand(1);
  for (const Operand &Part : T->Operands)
    if (const Term *Modulus = modulusOf(Part.Value, Counter))
      return Modulus;
  return nullptr;
}

namespace {

/// Looks for the iterations in which an extent reaches furthest.
class Search {
public:
  /// The counters of the loops that are also around Beside stay at zero.
  Search(const Extent &Covered, const Extent *Beside);

  /// Whether the facts allow these values of the unknowns.
  bool allows(const Valuation &Values) const;
  /// Calls Visit with the values in some iterations that are really run.
  void explore(Valuation Values,
               function_ref<void(const Valuation &)> Visit) const;
  /// Ranges of bytes that are covered. There is one for all iterations, unless
  /// they leave gaps.
  SmallVector<Interval, 1> spans(const Valuation &Values) const;
  bool isCounter(const Term *T) const { return Counters.contains(T); }

  const Extent &Covered;
  /// What the extent depends on, beside the loops' counters.
  Leaves Unknowns;
  /// False if a loop or a guard does something that is not followed.
  bool IsPossible = true;

private:
  void descend(ArrayRef<const Loop *> Open, Valuation &Values,
               function_ref<void(const Valuation &)> Visit) const;
  int64_t lastPassing(const Term *Counter, int64_t Last,
                      Valuation &Values) const;

  Leaves Counters;
  /// Those that matter, outermost first.
  SmallVector<const Loop *> Loops;
  SmallVector<const Term *> OnCounters;
  SmallVector<const Term *> OnUnknowns;
};

} // namespace

Search::Search(const Extent &Covered, const Extent *Beside) : Covered(Covered) {
  SmallVector<const Loop *> Free;
  for (const Loop *Innermost : {Covered.Within, Covered.Repeats})
    for (const Loop *L = Innermost; L; L = L->Outer) {
      Counters.insert(L->Counter);
      if (!Beside ||
          !(isWithin(Beside->Within, L) || isWithin(Beside->Repeats, L)))
        Free.push_back(L);
    }

  // What matters is in the offset, or in a bound or guard of what matters.
  Leaves Used = leavesOf({Covered.Begin, Covered.Bytes});
  OnUnknowns = Covered.Known.latest();
  for (size_t Next = 0; Next < Used.size(); ++Next) {
    const Term *Leaf = Used[Next];
    const auto *Own =
        find_if(Free, [&](const Loop *L) { return L->Counter == Leaf; });
    if (Own == Free.end())
      continue;
    IsPossible &= (*Own)->Trips && !(*Own)->EndsEarly;
    Used.insert_range(leavesOf((*Own)->Trips));
    erase_if(OnUnknowns, [&](const Term *Guard) {
      if (!Guard->mentions(Leaf))
        return false;
      OnCounters.push_back(Guard);
      Used.insert_range(leavesOf(Guard));
      return true;
    });
  }
  for (const Loop *L : reverse(Free))
    if (Used.contains(L->Counter))
      Loops.push_back(L);
  for (const Term *Leaf : Used)
    if (!isCounter(Leaf))
      Unknowns.insert(Leaf);

  // What the loops compute or read may stand for their counters.
  auto IsUnstable = [&](const Term *Leaf) {
    return !isCounter(Leaf) && Leaf->Points != Pointing::Nullable &&
           (Leaf->Varies != 0 || Leaf->Newest >= Loops[0]->Counter->Id);
  };
  IsPossible &= Loops.size() <= MaxLoops && Unknowns.size() <= MaxUnknowns &&
                (Loops.empty() || (none_of(leavesOf(OnUnknowns), IsUnstable) &&
                                   none_of(Unknowns, IsUnstable)));
}

bool Search::allows(const Valuation &Values) const {
  return all_of(OnUnknowns,
                [&](const Term *Fact) { return valueOf(Fact, Values) != 0; });
}

/// The last value of a counter that passes the guards which cut its range
/// short.
int64_t Search::lastPassing(const Term *Counter, int64_t Last,
                            Valuation &Values) const {
  for (const Term *Guard : OnCounters) {
    auto Passes = [&](int64_t Value) {
      Values[Counter] = Value;
      return valueOf(Guard, Values) != 0;
    };
    if (!Guard->mentions(Counter) || Passes(Last) || !Passes(0))
      continue;
    int64_t Passing = 0;
    while (Last - Passing > 1) {
      const int64_t Middle = Passing + (Last - Passing) / 2;
      (Passes(Middle) ? Passing : Last) = Middle;
    }
    Last = Passing;
  }
  return Last;
}

void Search::descend(ArrayRef<const Loop *> Open, Valuation &Values,
                     function_ref<void(const Valuation &)> Visit) const {
  if (Open.empty()) {
    if (all_of(Loops,
               [&](const Loop *L) {
                 return Values.lookup(L->Counter) < valueOf(L->Trips, Values);
               }) &&
        all_of(OnCounters, [&](const Term *Guard) {
          return valueOf(Guard, Values).value_or(0) != 0;
        }))
      Visit(Values);
    return;
  }
  const Term *Counter = Open[0]->Counter;
  const int64_t Trips = valueOf(Open[0]->Trips, Values).value_or(0);
  if (Trips <= 0)
    return;
  const int64_t Last = lastPassing(Counter, Trips - 1, Values);
  // An index that wraps round is highest just before it does.
  const Term *Modulus = modulusOf(Covered.Begin, Counter);
  const int64_t Wrap = Modulus ? valueOf(Modulus, Values).value_or(0) - 1 : 0;
  for (const int64_t Value : {Last, Wrap < Last ? Wrap : 0}) {
    Values[Counter] = Value;
    if (Value > 0)
      descend(Open.drop_front(), Values, Visit);
  }
  Values[Counter] = 0;
  descend(Open.drop_front(), Values, Visit);
}

void Search::explore(Valuation Values,
                     function_ref<void(const Valuation &)> Visit) const {
  for (const Term *Counter : Counters)
    Values[Counter] = 0;
  descend(Loops, Values, Visit);
  // In a loop that strides over the grid, the last round counts before the
  // thread.
  SmallVector<const Loop *> RoundsFirst = Loops;
  std::stable_partition(RoundsFirst.begin(), RoundsFirst.end(),
                        [](const Loop *L) { return !L->isParallel(); });
  if (RoundsFirst != Loops)
    descend(RoundsFirst, Values, Visit);
}

static bool hasPart(const Term *T, function_ref<bool(const Term &)> Matches) {
  return Matches(*T) || any_of(T->Operands, [&](const Operand &Part) {
           return hasPart(Part.Value, Matches);
         });
}

static bool isRemainder(const Term &T) { return T.Kind == TermKind::Remainder; }

SmallVector<Interval, 1> Search::spans(const Valuation &Values) const {
  const bool LeavesGaps =
      any_of(OnCounters,
             [](const Term *Guard) { return hasPart(Guard, isRemainder); }) ||
      (Covered.Bytes && Covered.Bytes->isConstant() &&
       Covered.Begin->stride() > Covered.Bytes->Constant);
  SmallVector<Interval, 1> Spans;
  explore(Values, [&](const Valuation &Now) {
    const std::optional<int64_t> Begin = valueOf(Covered.Begin, Now);
    const std::optional<int64_t> Bytes =
        Covered.Bytes ? valueOf(Covered.Bytes, Now) : 1;
    if (!Begin || Bytes <= 0)
      return;
    const Interval Own = {
        *Begin, (Interval::exactly(*Begin) + Interval::exactly(*Bytes)).High};
    if (LeavesGaps || Spans.empty())
      Spans.push_back(Own);
    else
      Spans[0] = Spans[0].hull(Own);
  });
  return Spans;
}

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

bool coversAll(const Extent &Covered, const Term *Size) {
  const Search Iterations(Covered, nullptr);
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

bool overlap(const Extent &A, const Extent &B) {
  const Search InA(A, &B);
  const Search InB(B, &A);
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
  bool Found = false;
  for (const Valuation &Values : Tried) {
    const SmallVector<Interval, 1> First = InA.spans(Values);
    const SmallVector<Interval, 1> Second = InB.spans(Values);
    if (First.empty() || Second.empty())
      continue;
    if (none_of(First, [&](Interval X) {
          return any_of(Second, [&](Interval Y) {
            return X.Low < Y.High && Y.Low < X.High;
          });
        }))
      return false;
    Found = true;
  }
  return Found;
}

} // namespace gputidy
