// The members of vectors and spans.

#ifndef GPUTIDY_FLOW_SEQUENCES_H
#define GPUTIDY_FLOW_SEQUENCES_H

#include "Flow/Containers.h"

namespace gputidy {

/// Gives the elements of a vector of unknown origin the space of its allocator.
void identifyElements(const Handle &Self, const Invocation &Call);

std::optional<Value> callSequence(const Handle &Self,
                                  std::optional<api::Operation> Does,
                                  const Invocation &Call);

} // namespace gputidy

#endif
