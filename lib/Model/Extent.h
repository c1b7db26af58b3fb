// The bytes of an object that a statement covers, over all its iterations.
//
// Questions about extents with unknowns in them are settled by trial: they are
// answered yes only if a run shows it for each of several values of the
// unknowns, small and large, round and odd.

#ifndef GPUTIDY_MODEL_EXTENT_H
#define GPUTIDY_MODEL_EXTENT_H

#include "Model/Facts.h"
#include "Model/Site.h"

namespace gputidy {

struct Extent {
  /// The offset and length in one iteration. Bytes is null if unknown.
  const Term *Begin;
  const Term *Bytes;
  Facts Known;
  const Loop *Within = nullptr;
  /// In device code, the host's loops around the launch.
  const Loop *Repeats = nullptr;
};

/// One run in which an extent passes a limit.
struct Overrun {
  int64_t End;
  int64_t Limit;
  /// As in " when 'n' is 1,009"; empty if there are no unknowns.
  std::string When;
};

/// Nothing if the extent depends on an unknown that Limit does not, unless
/// Limit is the size of one element.
std::optional<Overrun> overrun(const Extent &Covered, const Term *Limit,
                               bool IsOneElement = false);

/// Whether the two have a byte in common, in the same iteration of the loops
/// that are around both.
bool overlap(const Extent &A, const Extent &B);

/// Whether it has all the bytes of an object of this size, which may be null.
bool coversAll(const Extent &Covered, const Term *Size);

} // namespace gputidy

#endif
