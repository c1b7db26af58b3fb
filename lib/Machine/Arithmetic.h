// Operators on symbolic numbers.

#ifndef GPUTIDY_MACHINE_ARITHMETIC_H
#define GPUTIDY_MACHINE_ARITHMETIC_H

#include "Machine/Store.h"
#include "Model/Operator.h"
#include "Model/Trace.h"

namespace gputidy {

/// An arithmetic operator or a comparison on two numbers of one type.
Value calculate(Trace &Out, Operator Op, const Value &A, const Value &B,
                bool AreIntegers);

const Term *toReal(TermPool &Terms, const Term *Integer);
const Term *toInteger(TermPool &Terms, const Term *Real);
/// The ceiling of a number, if it is a constant or a quotient of two integers;
/// otherwise null.
const Term *roundUp(TermPool &Terms, const Term *Real);

} // namespace gputidy

#endif
