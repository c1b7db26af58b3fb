#include "Model/Facts.h"
#include "gtest/gtest.h"
#include <random>

namespace gputidy {
namespace {

/// A term, and what plain arithmetic gives for it.
struct Sample {
  const Term *T;
  int64_t Value;
};

/// Makes random terms over three unknowns whose values it knows.
class Generator {
public:
  explicit Generator(unsigned Seed) : Random(Seed) {
    for (Sample &Unknown : Unknowns)
      Unknown = {Terms.symbol(), pick(-9, 9)};
  }

  Sample number(int Depth) {
    if (Depth == 0) {
      const int64_t Value = pick(-6, 6);
      return pick(0, 2) == 0 ? Sample{Terms.constant(Value), Value}
                             : Unknowns[pick(0, 2)];
    }
    const Sample A = number(Depth - 1);
    const Sample B = number(Depth - 1);
    const int64_t Divisor = pick(1, 4);
    switch (pick(0, 5)) {
    case 0:
      return {Terms.add(A.T, B.T), A.Value + B.Value};
    case 1:
      return {Terms.subtract(A.T, B.T), A.Value - B.Value};
    case 2:
      return {Terms.multiply(A.T, B.T), A.Value * B.Value};
    case 3:
      return {Terms.divide(A.T, Terms.constant(Divisor)), A.Value / Divisor};
    case 4:
      return {Terms.remainder(A.T, Terms.constant(Divisor)), A.Value % Divisor};
    default:
      const Sample Test = condition(Depth - 1);
      return {Terms.choice(Test.T, A.T, B.T), Test.Value ? A.Value : B.Value};
    }
  }

  Sample condition(int Depth) {
    const int64_t Form = pick(0, Depth == 0 ? 1 : 4);
    const Sample A = Form < 2 ? number(Depth) : condition(Depth - 1);
    const Sample B = Form < 2 ? number(Depth) : condition(Depth - 1);
    switch (Form) {
    case 0:
      return {Terms.less(A.T, B.T), A.Value < B.Value};
    case 1:
      return {Terms.equal(A.T, B.T), A.Value == B.Value};
    case 2:
      return {Terms.both(A.T, B.T), A.Value && B.Value};
    case 3:
      return {Terms.either(A.T, B.T), A.Value || B.Value};
    default:
      return {Terms.negate(A.T), !A.Value};
    }
  }

  std::optional<int64_t> valueOf(const Term *T) const {
    return evaluate(T, [&](const Term *Leaf) -> std::optional<int64_t> {
      for (const Sample &Unknown : Unknowns)
        if (Unknown.T == Leaf)
          return Unknown.Value;
      return std::nullopt;
    });
  }

  TermPool Terms;

private:
  int64_t pick(int64_t Low, int64_t High) {
    return Low + static_cast<int64_t>(Random() % (High - Low + 1));
  }

  std::mt19937 Random;
  std::array<Sample, 3> Unknowns = {};
};

TEST(Term, NormalFormsKeepTheValue) {
  for (unsigned Seed = 0; Seed < 3000; ++Seed) {
    Generator Make(Seed);
    for (const Sample S : {Make.number(2), Make.condition(2)}) {
      // A very large term gives up its parts.
      EXPECT_EQ(Make.valueOf(S.T).value_or(S.Value), S.Value) << Seed;
      EXPECT_TRUE(S.T->Bounds.contains(S.Value)) << Seed;
    }
  }
}

TEST(Term, EqualPolynomialsAreOneTerm) {
  TermPool Terms;
  const Term *N = Terms.symbol();
  const Term *Next = Terms.add(N, 1);
  EXPECT_EQ(Terms.multiply(Next, Next),
            Terms.add(Terms.multiply(N, Terms.add(N, 2)), 1));
  EXPECT_EQ(Terms.divide(Terms.multiply(Next, 8), Terms.constant(8)), Next);
}

TEST(Facts, NeverProveWhatIsFalse) {
  unsigned Decided = 0;
  for (unsigned Seed = 0; Seed < 3000; ++Seed) {
    Generator Make(Seed);
    std::optional<Facts> Known = Facts(Make.Terms);
    for (int Count = 0; Count < 4; ++Count) {
      const Sample Fact = Make.condition(Count % 2);
      Known = Known->with(Fact.Value ? Fact.T : Make.Terms.negate(Fact.T));
      ASSERT_TRUE(Known) << Seed;
    }
    const Sample Question = Make.condition(0);
    const std::optional<bool> Answer = Known->decide(Question.T);
    Decided += Answer && !Question.T->isConstant() ? 1 : 0;
    EXPECT_EQ(Answer.value_or(Question.Value), Question.Value != 0) << Seed;
    const Sample Number = Make.number(1);
    EXPECT_TRUE(Known->range(Number.T).contains(Number.Value)) << Seed;
  }
  EXPECT_GT(Decided, 100U);
}

TEST(Interval, DividesByAnEmptyOne) {
  EXPECT_TRUE((Interval{0, 100} / Interval{1, 0}).contains(100));
}

} // namespace
} // namespace gputidy
