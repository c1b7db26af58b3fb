#include "Model/Solver.h"
#include "Model/Limits.h"
#include "gtest/gtest.h"
#include <random>

namespace gputidy {
namespace {

struct Solving : testing::Test {
  const Term *bits(Operator Op, const Term *A, int64_t B) {
    return Terms.opaque(static_cast<int64_t>(Op), {A, Terms.constant(B)});
  }
  const Term *is(const Term *T, int64_t Value) {
    return Terms.equal(T, Terms.constant(Value));
  }

  TermPool Terms;
  llvm::function_ref<bool()> Never;
  Solver By{Terms, Never};
  const Term *X = Terms.symbol({{-20, 40}});
  const Term *Y = Terms.symbol({{0, 40}});
};

TEST_F(Solving, AWitnessSatisfiesTheConditions) {
  const Answer Found =
      By.solve({is(Terms.add(Terms.multiply(X, 7), Terms.multiply(Y, 5)), 1),
                Terms.less(Terms.constant(30), Y)},
               {});
  EXPECT_EQ(Found.Is, Answer::No);
  const Answer Other = By.solve(
      is(Terms.add(Terms.multiply(X, 7), Terms.multiply(Y, 5)), 1), {});
  ASSERT_EQ(Other.Is, Answer::Yes);
  EXPECT_EQ(7 * Other.Witness.lookup(X) + 5 * Other.Witness.lookup(Y), 1);
}

TEST_F(Solving, AProductOfUnknownsGivesNoFalseWitness) {
  EXPECT_NE(By.solve(is(Terms.multiply(Y, Y), 50), {}).Is, Answer::Yes);
}

TEST_F(Solving, APayerHasSoManyQuestions) {
  const Term *Hard = is(Terms.remainder(Y, Terms.constant(7)), 3);
  for (unsigned Asked = 0; Asked < MaxQuestions; ++Asked)
    EXPECT_EQ(By.solve(Hard, {1}).Is, Answer::Yes);
  EXPECT_EQ(By.solve(Hard, {1}).Is, Answer::Unknown);
  EXPECT_EQ(By.solve(Hard, {2}).Is, Answer::Yes);
}

TEST_F(Solving, ItAgreesWithTryingAllValues) {
  std::mt19937 Chance(1); // NOLINT(bugprone-random-generator-seed)
  auto Below = [&](unsigned Limit) {
    return static_cast<int64_t>(Chance() % Limit);
  };
  for (uint32_t Round = 1; Round <= 60; ++Round) {
    const Term *Divisor = Terms.constant(Below(9) + 1);
    const Term *Parts[] = {Terms.divide(X, Divisor),
                           Terms.remainder(X, Divisor),
                           bits(Operator::BitAnd, X, Below(64) - 32),
                           bits(Operator::BitOr, X, Below(32)),
                           bits(Operator::BitXor, X, Below(32)),
                           bits(Operator::ShiftRight, X, Below(4))};
    const Term *Goal = is(Parts[Round % std::size(Parts)], Below(24) - 8);
    bool Holds = false;
    for (int64_t Value = X->Bounds.Low; Value <= X->Bounds.High; ++Value)
      Holds |= evaluate(Goal, [&](const Term *Leaf) {
                 return Leaf == X ? std::optional(Value) : std::nullopt;
               }) == 1;
    EXPECT_EQ(By.solve(Goal, {Round}).Is, Holds ? Answer::Yes : Answer::No)
        << Round;
  }
}

} // namespace
} // namespace gputidy
