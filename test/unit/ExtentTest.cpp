#include "Model/Extent.h"
#include "gtest/gtest.h"
#include <deque>

namespace gputidy {
namespace {

/// Accesses to 4-byte elements in a loop over an array of N.
struct Extents : testing::Test {
  Extents() { TermPool::name(N, "n"); }

  Extent element(const Term *Index, const Term *Trips,
                 const Term *Guard = nullptr) {
    const Facts None(Terms);
    Loops.push_back(
        {.Counter = I, .Trips = Trips, .Test = Terms.less(I, Trips)});
    return {Terms.multiply(Index, 4), Terms.constant(4),
            Guard ? *None.with(Guard) : None, &Loops.back()};
  }
  Extent range(int64_t Begin, int64_t Bytes) {
    return {Terms.constant(Begin), Terms.constant(Bytes), Facts(Terms)};
  }

  TermPool Terms;
  const Term *N = Terms.symbol({Interval::atLeast(1)});
  const Term *Size = Terms.multiply(N, 4);
  const Term *I = Terms.symbol({Interval::atLeast(0), Counted});
  std::deque<Loop> Loops;
};

TEST_F(Extents, OneTripTooManyPassesTheEnd) {
  EXPECT_FALSE(overrun(element(I, N), Size));
  const std::optional<Overrun> Found =
      overrun(element(I, Terms.add(N, 1)), Size);
  ASSERT_TRUE(Found);
  EXPECT_EQ(Found->End - Found->Limit, 4);
  EXPECT_NE(Found->When.find("'n'"), std::string::npos);
}

TEST_F(Extents, AGuardKeepsItInside) {
  const Term *Next = Terms.add(I, 1);
  EXPECT_TRUE(overrun(element(Next, N), Size));
  EXPECT_FALSE(overrun(element(Next, N, Terms.less(Next, N)), Size));
}

TEST_F(Extents, AnUnrelatedBoundIsNotJudged) {
  EXPECT_FALSE(overrun(element(I, Terms.symbol({Interval::atLeast(1)})), Size));
}

TEST_F(Extents, NeighboursDoNotOverlap) {
  EXPECT_FALSE(overlap(range(0, 16), range(16, 16)));
  EXPECT_TRUE(overlap(range(0, 17), range(16, 16)));
}

TEST_F(Extents, ALoopCoversAll) {
  EXPECT_TRUE(coversAll(element(I, N), Size));
  EXPECT_FALSE(coversAll(range(4, 12), Terms.constant(16)));
}

} // namespace
} // namespace gputidy
