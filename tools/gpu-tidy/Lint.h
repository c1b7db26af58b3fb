// One run over all inputs.

#ifndef GPUTIDY_DRIVER_LINT_H
#define GPUTIDY_DRIVER_LINT_H

#include "Results.h"

namespace gputidy {

ExitStatus lint(const CommandLine &Given, const Installation &Own);

} // namespace gputidy

#endif
