// The built-in operators and conversions.

#ifndef GPUTIDY_FLOW_OPERATORS_H
#define GPUTIDY_FLOW_OPERATORS_H

#include "Flow/Interpreter.h"

namespace gputidy {

Value evaluateUnary(Interpreter &I, const clang::UnaryOperator &E);
Value evaluateBinary(Interpreter &I, const clang::BinaryOperator &E);
Value evaluateCast(Interpreter &I, const clang::CastExpr &E);
Value evaluateSizeOf(Interpreter &I, const clang::UnaryExprOrTypeTraitExpr &E);

/// An arithmetic operator or a comparison on two numbers of type T.
Value applyOperator(Interpreter &I, clang::BinaryOperatorKind Operator,
                    const Value &A, const Value &B, clang::QualType T);

/// The ceiling of a quotient of two integers, if Real is one; otherwise null.
const Term *roundUp(TermPool &Terms, const Term *Real);

} // namespace gputidy

#endif
