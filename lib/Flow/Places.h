// The kernels, launches, compute regions, copies and releases in the source.

#ifndef GPUTIDY_FLOW_PLACES_H
#define GPUTIDY_FLOW_PLACES_H

#include "Flow/Interpreter.h"

namespace gputidy {

/// Adds them to the trace, once all entry points have run.
void listPlaces(Unit &U);

} // namespace gputidy

#endif
