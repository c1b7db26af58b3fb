// Operators on symbolic numbers. Clang's names for them serve all languages.

#ifndef GPUTIDY_MACHINE_ARITHMETIC_H
#define GPUTIDY_MACHINE_ARITHMETIC_H

#include "Machine/Machine.h"
#include "clang/AST/OperationKinds.h"

namespace gputidy {

using clang::BinaryOperatorKind;

/// An arithmetic operator or a comparison on two numbers of one type.
Value calculate(Trace &Out, BinaryOperatorKind Operator, const Value &A,
                const Value &B, bool AreIntegers);

const Term *toReal(TermPool &Terms, const Term *Integer);
const Term *toInteger(TermPool &Terms, const Term *Real);
/// The ceiling of a number, if it is a constant or a quotient of two integers;
/// otherwise null.
const Term *roundUp(TermPool &Terms, const Term *Real);

} // namespace gputidy

#endif
