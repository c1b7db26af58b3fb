// Operators on symbolic numbers.

#ifndef GPUTIDY_MACHINE_ARITHMETIC_H
#define GPUTIDY_MACHINE_ARITHMETIC_H

#include "Machine/Store.h"
#include "Model/Operator.h"
#include "Model/Trace.h"

namespace gputidy {

/// The numbers of opaque functions, beside those of the operators and
/// LoadFunction.
namespace opaque {
constexpr int64_t FromInteger = -3;
constexpr int64_t ToInteger = -4;
/// Whether a real number is not zero.
constexpr int64_t Truth = -5;
/// A number that has been computed, and so may be round.
constexpr int64_t Computed = -6;
/// The bytes of a value, or some of them.
constexpr int64_t Bytes = -7;
/// The address of a string literal, and the size of a type, by their numbers.
constexpr int64_t String = -8;
constexpr int64_t Size = -9;
/// The Program's own numbers for functions start here.
constexpr int64_t FirstOwn = 64;
} // namespace opaque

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
