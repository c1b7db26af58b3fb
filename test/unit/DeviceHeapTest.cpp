#include "Model/DeviceHeap.h"
#include "gtest/gtest.h"
#include <fstream>
#include <vector>

namespace gputidy {
namespace {

struct Point {
  uint64_t Heap;
  uint64_t Request;
  uint64_t Blocks;
};

class Measured : public testing::TestWithParam<const char *> {
protected:
  void SetUp() override {
    std::ifstream File(std::string(HEAP_MEASUREMENTS "/") + GetParam() +
                       ".tsv");
    std::string Titles;
    std::getline(File, Titles);
    for (Point P = {}; File >> P.Heap >> P.Request >> P.Blocks;)
      Points.push_back(P);
    ASSERT_GE(Points.size(), 300U);
  }

  std::vector<Point> Points;
};

TEST_P(Measured, WhatFitsIsNeverReported) {
  for (const auto [Heap, Request, Blocks] : Points) {
    EXPECT_GE(heapCapacity(Request, Heap), Blocks) << Request << " in " << Heap;
    EXPECT_FALSE(exceedsHeap(
        footprintOf(Request).AtLeast * static_cast<double>(Blocks), Heap))
        << Request << " in " << Heap;
  }
}

TEST_P(Measured, OnePercentTooManyIsReported) {
  for (const auto [Heap, Request, Blocks] : Points)
    EXPECT_LE(heapCapacity(Request, Heap), Blocks + Blocks / 100)
        << Request << " in " << Heap;
}

TEST_P(Measured, NoHeapIsSuggestedForMoreThanItHolds) {
  for (const auto [Heap, Request, Blocks] : Points) {
    Footprint Total;
    Total.add(footprintOf(Request), static_cast<double>(Blocks + 1));
    EXPECT_GT(sufficientHeap(Total), Heap) << Request;
  }
}

INSTANTIATE_TEST_SUITE_P(DeviceHeap, Measured,
                         testing::Values("fit", "held-out"));

} // namespace
} // namespace gputidy
