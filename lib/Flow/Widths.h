// Marks the values that may not fit in the 32 bits that hold them. A term stays
// the exact number, so only the mark tells of the wraparound.

#ifndef GPUTIDY_FLOW_WIDTHS_H
#define GPUTIDY_FLOW_WIDTHS_H

#include "Flow/Memory.h"

namespace gputidy::flow {

/// V is held in T, and would be Exact if T were wide enough.
void noteWidth(Machine &M, Value &V, const Term *Exact, const Type &T,
               Location Loc);
/// V is the result of an operator in T.
void noteWidth(Machine &M, Value &V, Operator Op, const Term *A, const Term *B,
               const Type &T, Location Loc);
/// V is the result of a conversion of Old.
void noteWidth(Machine &M, Value &V, const Term *Old, const Type &From,
               const Type &To, Location Loc);

/// Whether one of its summands multiplies unknowns.
bool hasProduct(const Term *T);

} // namespace gputidy::flow

#endif
