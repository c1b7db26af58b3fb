// How many blocks the device's `malloc` can hand out.

#ifndef GPUTIDY_MODEL_DEVICEHEAP_H
#define GPUTIDY_MODEL_DEVICEHEAP_H

#include <cstdint>

namespace gputidy {

/// The heap that blocks take: their own slots at least, and at most their share
/// of the pages, if no smaller block fills the gaps.
struct Footprint {
  /// Decides whether a program is reported.
  double AtLeast = 0;
  /// Decides whether a program is shown to fit, and which limit is suggested.
  double AtMost = 0;

  void add(const Footprint &Other, double Times = 1) {
    AtLeast += Other.AtLeast * Times;
    AtMost += Other.AtMost * Times;
  }
};

Footprint footprintOf(uint64_t RequestBytes);

bool exceedsHeap(double Bytes, uint64_t HeapBytes);

/// The most blocks of one size that can be live at once.
uint64_t heapCapacity(uint64_t RequestBytes, uint64_t HeapBytes);

/// A limit, a power of two, that holds these blocks with room to spare.
uint64_t sufficientHeap(const Footprint &Total);

} // namespace gputidy

#endif
