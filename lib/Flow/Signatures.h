// Whether a call agrees with a definition in another file. In C and Fortran,
// and between them, nothing but the name ties the two.

#ifndef GPUTIDY_FLOW_SIGNATURES_H
#define GPUTIDY_FLOW_SIGNATURES_H

#include "Flow/Invocation.h"

namespace gputidy::flow {

bool fits(const Invocation &Call, const Function &Defined);

} // namespace gputidy::flow

#endif
