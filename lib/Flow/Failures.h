// GPU calls that fail.
//
// In an ordinary run they all succeed, since otherwise each unchecked call
// would be a finding. The run notes those whose status the program acts on.
// Then the entry point is run again for each, with that call failing.

#ifndef GPUTIDY_FLOW_FAILURES_H
#define GPUTIDY_FLOW_FAILURES_H

#include "Flow/Interpreter.h"

namespace gputidy::flow {

/// Runs a call that returns a status.
Value callFallible(Interpreter &I, const Invocation &Call,
                   llvm::function_ref<Value()> Run);

/// Forgets the tests from number First on, if a failure would only lead to a
/// message or to the program's end. Walk is for the arm that is not taken.
void dropHarmlessTests(Interpreter &I, size_t First,
                       llvm::function_ref<void(const Walker &)> Walk);

/// Of the events since Start, keeps those that are faults on an error path too.
void keepErrorHandling(Trace &Out, const Trace::Mark &Start);

} // namespace gputidy::flow

#endif
