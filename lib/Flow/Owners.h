// The members of smart pointers.

#ifndef GPUTIDY_FLOW_OWNERS_H
#define GPUTIDY_FLOW_OWNERS_H

#include "Flow/Containers.h"

namespace gputidy {

std::optional<Value> callOwner(const Handle &Self,
                               std::optional<api::Operation> Does,
                               const Invocation &Call);

} // namespace gputidy

#endif
