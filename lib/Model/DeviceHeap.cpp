// The model is fitted to test/gpu/heap/fit.tsv. The heap is a tree of pages of
// 24 slots, in which a slot of one level is a page of the level below. A block
// takes adjacent slots in one page of the lowest level that has room for it.

#include "Model/DeviceHeap.h"
#include "llvm/Support/MathExtras.h"
#include <algorithm>

namespace gputidy {

constexpr uint64_t SlotsInPage = 24;
constexpr uint64_t SmallestSlot = 80;
constexpr uint64_t PageHeader = 288;
constexpr uint64_t BlockHeader = 16;
constexpr unsigned Levels = 10;
// The runtime rounds a limit up to these.
constexpr uint64_t SmallestHeap = 4 << 20;
constexpr uint64_t HeapGranule = 64 << 10;

static uint64_t slotBytes(unsigned Level) {
  return Level == 0 ? SmallestSlot
                    : SlotsInPage * slotBytes(Level - 1) + PageHeader;
}

namespace {

struct SizeClass {
  explicit SizeClass(uint64_t Request) {
    const uint64_t Bytes =
        std::min(Request, slotBytes(Levels - 1)) + BlockHeader;
    while (Bytes > SlotsInPage * slotBytes(Level))
      ++Level;
    Slots = llvm::divideCeil(Bytes, slotBytes(Level));
  }
  uint64_t blocksInPage() const { return SlotsInPage / Slots; }

  unsigned Level = 0;
  uint64_t Slots;
};

} // namespace

static uint64_t realSize(uint64_t HeapBytes) {
  return llvm::alignTo(std::max(HeapBytes, SmallestHeap), HeapGranule);
}

Footprint footprintOf(uint64_t RequestBytes) {
  const SizeClass Class(RequestBytes);
  return {static_cast<double>(Class.Slots * slotBytes(Class.Level)),
          static_cast<double>(slotBytes(Class.Level + 1)) /
              static_cast<double>(Class.blocksInPage())};
}

bool exceedsHeap(double Bytes, uint64_t HeapBytes) {
  return Bytes > static_cast<double>(realSize(HeapBytes));
}

uint64_t heapCapacity(uint64_t RequestBytes, uint64_t HeapBytes) {
  const SizeClass Class(RequestBytes);
  uint64_t Rest = realSize(HeapBytes);
  uint64_t Pages = 0;
  for (unsigned Level = Levels; Level > Class.Level; --Level) {
    Pages = Pages * SlotsInPage + Rest / slotBytes(Level);
    Rest %= slotBytes(Level);
  }
  const uint64_t LastSlots =
      std::min(Rest / slotBytes(Class.Level), SlotsInPage);
  return Pages * Class.blocksInPage() + LastSlots / Class.Slots;
}

uint64_t sufficientHeap(const Footprint &Total) {
  constexpr double Margin = 1.05;
  constexpr double Largest = 0x1p60;
  return llvm::PowerOf2Ceil(
      static_cast<uint64_t>(std::min(Total.AtMost * Margin, Largest)));
}

} // namespace gputidy
