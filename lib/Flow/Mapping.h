// An object's entry in OpenACC's present table.

#ifndef GPUTIDY_FLOW_MAPPING_H
#define GPUTIDY_FLOW_MAPPING_H

#include "Model/Extent.h"
#include <memory>

namespace gputidy {

/// Writes on one side that the other side has not been given.
struct Change {
  Site At;
  llvm::SmallVector<Extent, 1> Ranges;
  /// A construct does nothing with the object but store one constant in it.
  bool IsMarker = false;
};

struct Mapping {
  /// The references that are known of, and how many of them regions hold.
  unsigned Count = 0;
  unsigned Structured = 0;
  /// Code out of sight may hold more, so the range is unknown too.
  bool MayBeMore = false;
  /// The device copy was made without values, and has got none.
  bool IsBlank = false;
  /// It was mapped through a pointer whose owner was not on the device yet.
  bool IsDetached = false;
  /// Null if unknown.
  const Term *Begin = nullptr;
  const Term *Bytes = nullptr;
  /// The action that made the device copy, or that last deleted it.
  const Site *At = nullptr;
  std::shared_ptr<const Change> OnHost = {};
  std::shared_ptr<const Change> OnDevice = {};

  static Mapping unknown() { return {0, 0, true}; }
  bool isAbsent() const { return Count == 0 && !MayBeMore; }

  /// What holds on both of two paths.
  static Mapping merge(Mapping A, const Mapping &B) {
    if (A.Count != B.Count || A.Structured != B.Structured)
      return unknown();
    A.MayBeMore |= B.MayBeMore;
    A.IsBlank &= B.IsBlank;
    A.IsDetached &= B.IsDetached;
    if (A.Begin != B.Begin || A.Bytes != B.Bytes)
      A.Begin = A.Bytes = nullptr;
    if (!B.OnHost)
      A.OnHost.reset();
    if (!B.OnDevice)
      A.OnDevice.reset();
    return A;
  }
};

} // namespace gputidy

#endif
