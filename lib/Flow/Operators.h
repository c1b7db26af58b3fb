// The built-in operators and conversions.

#ifndef GPUTIDY_FLOW_OPERATORS_H
#define GPUTIDY_FLOW_OPERATORS_H

#include "Flow/Interpreter.h"
#include "Machine/Arithmetic.h"

namespace gputidy {

Value evaluateUnary(Interpreter &I, const clang::UnaryOperator &E);
Value evaluateBinary(Interpreter &I, const clang::BinaryOperator &E);
Value evaluateCast(Interpreter &I, const clang::CastExpr &E);
Value evaluateSizeOf(Interpreter &I, const clang::UnaryExprOrTypeTraitExpr &E);

/// An arithmetic operator or a comparison on two numbers of type T.
Value applyOperator(Interpreter &I, clang::BinaryOperatorKind Operator,
                    const Value &A, const Value &B, clang::QualType T);

} // namespace gputidy

#endif
