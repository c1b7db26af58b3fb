// Arrays that know their shape: where their elements are.

#ifndef GPUTIDY_FLOW_ARRAYS_H
#define GPUTIDY_FLOW_ARRAYS_H

#include "Flow/Interpreter.h"

namespace gputidy::flow {

/// Evaluates an expression, with its shape if it has one.
Reference locate(Interpreter &I, const Expr &E);

/// A contiguous array. Bounds is as in a Variable, and is evaluated now.
Reference layOut(Interpreter &I, const Value &Address, const Type &Element,
                 llvm::ArrayRef<const Expr *> Bounds);

/// Runs Body once for a symbolic element.
void forEachElement(Interpreter &I, const Reference &Of, Location Loc,
                    llvm::function_ref<void()> Body);

/// Extent, LowerBound and ByteSize.
Value inquire(Interpreter &I, const Expr &Question);

/// Storage that is not followed.
Reference nowhere(Machine &M, unsigned Rank);
const Term *elementCount(TermPool &Terms, const Reference &Of);
/// Null if it is not known to be contiguous.
const Term *bytesOf(Memory &Mem, const Reference &Of, const Type &Element);

} // namespace gputidy::flow

#endif
