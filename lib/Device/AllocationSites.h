// Finds the allocations that are compiled for the device. This needs no values:
// the compiler emits them whether or not a run reaches them.

#ifndef GPUTIDY_DEVICE_ALLOCATIONSITES_H
#define GPUTIDY_DEVICE_ALLOCATIONSITES_H

#include "Device/Outline.h"
#include "Model/Trace.h"

namespace gputidy {

void findAllocationSites(clang::ASTContext &Context, Outline &Program,
                         const Settings &Options, Trace &Into);

} // namespace gputidy

#endif
