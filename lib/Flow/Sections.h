// The items of OpenACC's data clauses.

#ifndef GPUTIDY_FLOW_SECTIONS_H
#define GPUTIDY_FLOW_SECTIONS_H

#include "Flow/Interpreter.h"
#include "Machine/PresentTable.h"

namespace gputidy {

Section evaluateSection(Interpreter &I, const clang::Expr *Item);

} // namespace gputidy

#endif
