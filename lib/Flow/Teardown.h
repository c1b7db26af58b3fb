// The destructors of static objects. They run after `main`, when the CUDA
// runtime may be gone, and all its calls fail.

#ifndef GPUTIDY_FLOW_TEARDOWN_H
#define GPUTIDY_FLOW_TEARDOWN_H

#include "Flow/Interpreter.h"

namespace gputidy::flow {

/// Runs those of the globals that the run has met.
void tearDown(Interpreter &I);
/// Runs a call that returns a status, during that.
Value callAfterUnloading(Interpreter &I, const Invocation &Call,
                         llvm::function_ref<Value()> Run);

} // namespace gputidy::flow

#endif
