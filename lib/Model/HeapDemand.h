// How much of the device heap a program holds at once.

#ifndef GPUTIDY_MODEL_HEAPDEMAND_H
#define GPUTIDY_MODEL_HEAPDEMAND_H

#include "Model/DeviceHeap.h"
#include "Model/Settings.h"
#include "Model/Trace.h"

namespace gputidy {

/// What is live when one request has been made by all who make it.
struct HeapDemand {
  const HeapRequest *Request;
  /// The least that these numbers can be.
  uint64_t BlockBytes = 0;
  uint64_t Threads = 0;
  uint64_t Launches = 1;
  uint64_t Blocks = 0;
  bool IsFreed = true;
  /// Other requests' blocks count too.
  bool HasCompany = false;
  /// Its upper bound is infinite if a size or a count is unknown.
  Footprint Total = {};
  /// The heap's size; nothing if it is unknown.
  std::optional<uint64_t> Limit = {};

  bool overflows() const {
    return Limit && BlockBytes > 0 &&
           (Blocks > heapCapacity(BlockBytes, *Limit) ||
            exceedsHeap(Total.AtLeast, *Limit));
  }
  bool fits() const { return Limit && !exceedsHeap(Total.AtMost, *Limit); }
};

std::vector<HeapDemand> heapDemands(const Trace &Run, const Settings &Options);

} // namespace gputidy

#endif
