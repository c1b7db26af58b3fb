// Calls with neither a body in sight nor a row in the tables.

#ifndef GPUTIDY_FLOW_UNKNOWNCALLS_H
#define GPUTIDY_FLOW_UNKNOWNCALLS_H

#include "Flow/Interpreter.h"

namespace gputidy {

/// A library function changes only what its arguments lead to. The user's own
/// may do anything to what it can reach, and may wait for any queue.
Value callUnknown(Interpreter &I, const Invocation &Call);

/// Accounts for a run of the user's code that is not followed.
void runUnknownCode(Interpreter &I, const Invocation &Call, bool SeesStatics);

/// Accounts for a library function that follows one of its arguments on the
/// host.
void followOnHost(Interpreter &I, const Invocation &Call, size_t Index,
                  llvm::StringRef Function, bool Writes);

/// The result of a library call; a GPU call is taken to succeed.
Value libraryResult(Interpreter &I, const Invocation &Call);

} // namespace gputidy

#endif
