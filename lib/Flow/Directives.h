// Directives as the host meets them: their queues and their data.

#ifndef GPUTIDY_FLOW_DIRECTIVES_H
#define GPUTIDY_FLOW_DIRECTIVES_H

#include "Flow/Interpreter.h"
#include "Machine/PresentTable.h"

namespace gputidy::flow {

void runDirective(Interpreter &I, const Stmt &Offload);

/// The host memory that an item of a clause names.
Section evaluateItem(Interpreter &I, const DataItem &Item);

} // namespace gputidy::flow

#endif
