// The kinds of GPU code that are counted, and why one may not be judged.

#ifndef GPUTIDY_MODEL_REASON_H
#define GPUTIDY_MODEL_REASON_H

#include <cstdint>

namespace gputidy {

enum class PlaceKind : uint8_t { Kernel, Launch, Region, Copy, Release };

/// Where several runs pass one place, the earliest of their reasons counts.
enum class Reason : uint8_t {
  Judged,
  OutOfSight,
  Limit,
  Unsupported,
  SizeUnknown,
  OriginUnknown,
  NotReached,
  ParseError,
  NotInstantiated,
};

} // namespace gputidy

#endif
