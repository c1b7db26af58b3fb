// The program's handles for streams and queues, as lanes.

#ifndef GPUTIDY_FLOW_LANES_H
#define GPUTIDY_FLOW_LANES_H

#include "Flow/Interpreter.h"

namespace gputidy {

/// With no Handle, the default stream. Written may be null.
NamedLane cudaStream(Interpreter &I, const Value *Handle,
                     const clang::Expr *Written);

/// With no Number, the default queue. Nothing for `acc_async_sync`.
std::optional<NamedLane> accQueue(Interpreter &I, const Value *Number,
                                  const clang::Expr *Written);

} // namespace gputidy

#endif
