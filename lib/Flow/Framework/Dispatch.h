// What the rest of the interpreter sees of the frameworks in Api/Framework.h.

#ifndef GPUTIDY_FLOW_FRAMEWORK_DISPATCH_H
#define GPUTIDY_FLOW_FRAMEWORK_DISPATCH_H

#include "Flow/Invocation.h"

namespace gputidy::flow {

/// Nothing if it is to be taken as any other library's call.
std::optional<Value> callFramework(const Invocation &Call);

/// Constructs a copy of an array.
void shareArray(Memory &Mem, const Value &To, const Value &From);
/// Checks that what an entry point returns, if it is an array, has its
/// elements.
void checkReturnedArray(Memory &Mem, const Value &Address, const Type &T);

} // namespace gputidy::flow

#endif
