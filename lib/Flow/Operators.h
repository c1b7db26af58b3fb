// Arithmetic in the width and sign of a type. Unknowns are taken not to wrap.

#ifndef GPUTIDY_FLOW_OPERATORS_H
#define GPUTIDY_FLOW_OPERATORS_H

#include "Flow/Memory.h"

namespace gputidy::flow {

/// An operator on two numbers or addresses of type T.
Value applyOperator(Machine &M, Operator Op, const Value &A, const Value &B,
                    const Type &T);

Value convert(TermPool &Terms, Value V, const Type &From, const Type &To);

/// Notes where a count of bytes is held in a type that it may not fit.
Value noteNarrowing(Machine &M, Value V, const Type &T, Location Loc);

/// Keeps what a pointer has pointed to, and notes what it points to now.
Value castPointer(Machine &M, Value V, const Type &From, const Type &To);

} // namespace gputidy::flow

#endif
