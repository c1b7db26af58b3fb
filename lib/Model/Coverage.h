// At which places of a program a fault would be found.

#ifndef GPUTIDY_MODEL_COVERAGE_H
#define GPUTIDY_MODEL_COVERAGE_H

#include "Model/Trace.h"

namespace gputidy {

/// Each of the run's places once. Its Why says whether it is judged.
std::vector<GpuPlace> judgePlaces(const Trace &Run);

} // namespace gputidy

#endif
