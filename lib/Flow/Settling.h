// Learns what members and globals hold from all the code that writes them, and
// then runs the functions that use them.

#ifndef GPUTIDY_FLOW_SETTLING_H
#define GPUTIDY_FLOW_SETTLING_H

#include "Flow/Runs.h"

namespace gputidy::flow {

void runWithHolderFacts(Unit &U, Runs &Entries);

} // namespace gputidy::flow

#endif
