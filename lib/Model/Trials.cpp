#include "Model/Trials.h"
#include "Model/Finding.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace gputidy {

// Two primes; a number with many small factors that fills no warp; and two that
// block sizes divide.
constexpr int64_t Small = 1009;
constexpr int64_t Large = 100003;
constexpr int64_t Smooth = 2520;
constexpr int64_t Round[] = {1 << 10, 3 << 15};

bool isComputed(const Term *Unknown) {
  return Unknown->Kind == TermKind::Opaque && !Unknown->isLoad();
}

static bool isPowerOfTwo(const Term *Unknown) {
  return Unknown->isOpaque(static_cast<int64_t>(Operator::ShiftLeft)) &&
         Unknown->operand(0)->is(1);
}

/// The nearest number in a range. The ends of one that a program checks are
/// mostly round, so a number that is not stays off them.
static int64_t fit(int64_t Value, Interval Range) {
  constexpr int64_t MinWidth = 64;
  const int64_t Nearest = std::max(Range.Low, std::min(Value, Range.High));
  if (Nearest == Value || Nearest % 4 != 0 || Nearest <= 0 ||
      is_contained(Round, Value) || Range.Low > Range.High - MinWidth)
    return Nearest;
  return Nearest + (Value < Nearest ? 1 : -1) * (Value == Smooth ? 6 : 3);
}

SmallVector<Valuation, 0> trials(const Leaves &Unknowns, const Facts &Known,
                                 bool TriesRound,
                                 function_ref<bool(const Valuation &)> Allows) {
  SmallVector<Interval> Ranges;
  for (const Term *Unknown : Unknowns)
    Ranges.push_back(Known.range(Unknown));
  SmallVector<Valuation, 0> Tried;
  auto Try = [&](int64_t Usual, const Term *Odd = nullptr,
                 int64_t OddValue = 0) {
    Valuation Values;
    for (const auto [Unknown, Range] : zip(Unknowns, Ranges)) {
      const int64_t Value = fit(Unknown == Odd ? OddValue : Usual, Range);
      Values[Unknown] = isPowerOfTwo(Unknown) && Value > 0
                            ? static_cast<int64_t>(bit_floor<uint64_t>(Value))
                            : Value;
    }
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
  // One that callers leave round may fill the blocks of a reduction in stages.
  if (Unknowns.size() == 1 && Unknowns[0]->isOpaque(opaque::Computed))
    Try(int64_t{1} << 28);
  // As in `(n | 255) + 1`.
  for (const Term *Unknown : make_filter_range(Unknowns, isComputed))
    Try(Round[0], Unknown, Round[0] - 1);
  return Tried;
}

std::string describeTrial(const Leaves &Unknowns, const Valuation &Values) {
  std::string Text;
  for (const Term *Unknown : Unknowns) {
    if (Unknown->Name.empty())
      return " for some sizes";
    const std::string Own =
        quoted(Unknown->Name) + " is " + grouped(Values.lookup(Unknown));
    if (!StringRef(Text).contains(Own))
      Text += (Text.empty() ? " when " : " and ") + Own;
  }
  return Text;
}

} // namespace gputidy
