// What threads do together: barriers, shuffles, votes and cooperative groups.

#ifndef GPUTIDY_FLOW_LIBRARY_COLLECTIVES_H
#define GPUTIDY_FLOW_LIBRARY_COLLECTIVES_H

#include "Flow/Library/ApiCall.h"

namespace gputidy::flow {

Value passBarrier(const ApiCall &C);
/// A thread's rank in a group, the group's size and their like.
Value askGroup(const ApiCall &C);
/// Accounts for a library's device function that has no row, and may be a
/// barrier.
void passLibraryCall(const Invocation &Call);

} // namespace gputidy::flow

#endif
