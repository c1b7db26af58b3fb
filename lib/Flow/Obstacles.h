// What a call that is not followed stands for.

#ifndef GPUTIDY_FLOW_OBSTACLES_H
#define GPUTIDY_FLOW_OBSTACLES_H

#include "Flow/Interpreter.h"

namespace gputidy {

/// Null for a library function that the tables need no row for.
const Cause *causeOfCall(Interpreter &I, const Invocation &Call);

/// The arguments whose kind or owner the call may be asked for, as in
/// `isPinned(p)` and `blocks.count(p)`.
llvm::SmallVector<const Term *> askedAbout(Interpreter &I,
                                           const Invocation &Call);

/// Whether the call is given the status of a GPU call, and its answer is used.
bool testsStatus(Interpreter &I, const Invocation &Call);

/// Whether it is an enumeration that starts with its success.
bool isStatus(clang::QualType T);

} // namespace gputidy

#endif
