// The events of a run as text, one in each line.

#ifndef GPUTIDY_MODEL_EVENTPRINTER_H
#define GPUTIDY_MODEL_EVENTPRINTER_H

#include "Model/Trace.h"
#include "llvm/Support/raw_ostream.h"

namespace gputidy {

/// Spells a valid location, as in "12:5".
using LocationNamer = llvm::function_ref<std::string(Location)>;

/// Unknowns are numbered as they appear, so that two runs can be compared.
void printEvents(const Trace &Run, LocationNamer NameOf,
                 llvm::raw_ostream &Out);

} // namespace gputidy

#endif
