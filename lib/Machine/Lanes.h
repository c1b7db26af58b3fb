// The program's handles for streams and queues, as lanes.

#ifndef GPUTIDY_MACHINE_LANES_H
#define GPUTIDY_MACHINE_LANES_H

#include "Machine/Machine.h"

namespace gputidy {

/// With no Handle, the default stream. Text is the handle as it is written.
NamedLane cudaStream(Machine &M, const Value *Handle = nullptr,
                     llvm::StringRef Text = "");

/// With no Number, the default queue. Nothing for `acc_async_sync`.
std::optional<NamedLane> accQueue(Machine &M, const Value *Number = nullptr,
                                  llvm::StringRef Text = "");

/// Makes an OpenACC queue run on a CUDA stream from now on.
void bindQueue(Machine &M, const Value &Number, const Value &Handle);

} // namespace gputidy

#endif
