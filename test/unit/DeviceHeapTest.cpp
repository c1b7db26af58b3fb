#include "Model/DeviceHeap.h"
#include <gtest/gtest.h>

namespace gputidy {
namespace {

constexpr uint64_t DefaultHeap = 8 << 20;

TEST(DeviceHeap, HasSizeClasses) {
  EXPECT_EQ(heapCapacity(53264, DefaultHeap), 157U);
  EXPECT_EQ(heapCapacity(53268, DefaultHeap), 78U);
  EXPECT_EQ(heapCapacity(53268, 2 * DefaultHeap), 157U);
}

TEST(DeviceHeap, LargerBlocksNeverFitBetter) {
  for (uint64_t Bytes = 1; Bytes < DefaultHeap; Bytes += Bytes / 16 + 1) {
    const Footprint Block = footprintOf(Bytes);
    EXPECT_LE(Block.AtLeast, Block.AtMost) << Bytes;
    EXPECT_LE(Block.AtLeast, footprintOf(Bytes + Bytes / 16 + 1).AtLeast)
        << Bytes;
  }
}

TEST(DeviceHeap, SuggestedLimitHoldsTheBlocks) {
  for (uint64_t Bytes = 1; Bytes < DefaultHeap; Bytes *= 3) {
    Footprint Total;
    Total.add(footprintOf(Bytes), 1000);
    EXPECT_GE(heapCapacity(Bytes, sufficientHeap(Total)), 1000U) << Bytes;
  }
}

} // namespace
} // namespace gputidy
