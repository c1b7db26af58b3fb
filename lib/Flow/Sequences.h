// The members of vectors and spans.

#ifndef GPUTIDY_FLOW_SEQUENCES_H
#define GPUTIDY_FLOW_SEQUENCES_H

#include "Flow/Containers.h"

namespace gputidy {

std::optional<Value> callSequence(const Handle &Self,
                                  std::optional<api::Operation> Does,
                                  const Invocation &Call);

} // namespace gputidy

#endif
