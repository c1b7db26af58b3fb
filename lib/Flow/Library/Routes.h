// The ways in which a launch hands addresses to device code.

#ifndef GPUTIDY_FLOW_LIBRARY_ROUTES_H
#define GPUTIDY_FLOW_LIBRARY_ROUTES_H

#include "Flow/Invocation.h"

namespace gputidy::flow {

/// Hands an argument of type T to the current device run: notes the addresses
/// in it, and returns the device's own copy of it.
Value handOver(Memory &Mem, const Value &Argument, const Type &T,
               const Route &By);

/// The route of a call's argument, named as it is written.
Route routeOf(const Invocation &Call, size_t Index, Route::Means By);

/// What a functor gets for an index. With no Number, it is unknown.
Value indexArgument(Memory &Mem, const Type &Parameter, const Term *Number);

} // namespace gputidy::flow

#endif
