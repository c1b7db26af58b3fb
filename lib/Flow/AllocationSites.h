// The allocations that are compiled for the device, whether or not a run
// reaches them.

#ifndef GPUTIDY_FLOW_ALLOCATIONSITES_H
#define GPUTIDY_FLOW_ALLOCATIONSITES_H

#include "Flow/Unit.h"

namespace gputidy::flow {

void findAllocationSites(Program &Source, const Settings &Options, Trace &Into);

} // namespace gputidy::flow

#endif
