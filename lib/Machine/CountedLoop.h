// A loop that a library runs, and that is not in the source.

#ifndef GPUTIDY_MACHINE_COUNTEDLOOP_H
#define GPUTIDY_MACHINE_COUNTEDLOOP_H

#include "Machine/Machine.h"

namespace gputidy {

/// Runs Body for each index from First on, in steps, while it is below End.
/// Index is a spare integer variable.
void runCountedLoop(Machine &M, Object &Index, const Term *First,
                    const Term *End, const Term *Step, Location Loc,
                    llvm::function_ref<void(const Term *)> Body);

} // namespace gputidy

#endif
