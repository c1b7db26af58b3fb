// Whether a third party's function may wait for the GPU.

#ifndef GPUTIDY_FROMCLANG_WAITS_H
#define GPUTIDY_FROMCLANG_WAITS_H

#include "FromClang/Callee.h"

namespace gputidy {

/// False only if its body, and those of all that it calls, show no wait.
bool mayWait(const clang::FunctionDecl &F, Callees &Known);

/// Whether a member of a standard class may destroy an object that it holds,
/// whose destructor may wait.
bool mayWaitForElements(const clang::FunctionDecl &F, Callees &Known);

} // namespace gputidy

#endif
