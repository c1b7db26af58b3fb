// All that is done to each object, in order, on the host and on the device.

#ifndef GPUTIDY_KERNEL_HISTORY_H
#define GPUTIDY_KERNEL_HISTORY_H

#include "Model/Trace.h"
#include "llvm/ADT/MapVector.h"

namespace gputidy {

/// One of the three is set.
struct Deed {
  uint32_t Time;
  bool Writes;
  Extent Covered;
  const Transfer *Copy = nullptr;
  const DeviceAccess *OnDevice = nullptr;
  const HostAccess *OnHost = nullptr;

  const Site &site() const {
    return Copy ? Copy->At : OnDevice ? OnDevice->At : OnHost->At;
  }
};

using Histories = llvm::MapVector<const Object *, std::vector<Deed>>;

const Histories &historiesOf(const Trace &Run);

/// A byte that a read covers, in an object of that size.
struct Hole {
  int64_t Byte;
  /// Of the iteration that reads it.
  Valuation Counters;
  std::string When;
};

/// Looks for a byte that Read covers and none of Writes may, for all the sizes
/// that are tried. Accepts, if given, has to take it too.
std::optional<Hole> findHole(
    const Trace &Run, const Deed &Read, const Term *Size,
    llvm::ArrayRef<const Deed *> Writes,
    llvm::function_ref<bool(const Valuation &, int64_t)> Accepts = nullptr);

/// Whether an iteration is found in which it covers the byte.
bool covers(const Extent &Covered, const Valuation &Sizes, int64_t Byte);

} // namespace gputidy

#endif
