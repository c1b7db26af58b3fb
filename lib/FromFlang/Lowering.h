// A Fortran Tree as a Program.

#ifndef GPUTIDY_FROMFLANG_LOWERING_H
#define GPUTIDY_FROMFLANG_LOWERING_H

#include "FromFlang/Tree.h"
#include "Program/Program.h"

namespace gputidy::fortran {

/// Fills in the index. The procedures are lowered when Into is asked for them,
/// so Source must last until then.
void lower(const Tree &Source, const Settings &Options, ir::Program &Into);

} // namespace gputidy::fortran

#endif
