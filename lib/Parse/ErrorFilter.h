// Stands between the compiler and the host's consumer of diagnostics.

#ifndef GPUTIDY_PARSE_ERRORFILTER_H
#define GPUTIDY_PARSE_ERRORFILTER_H

#include "clang/Basic/Diagnostic.h"
#include <functional>

namespace gputidy {

/// From now on, an error that Keeps refuses is dropped with its notes. The
/// latest filter is asked first.
void filterErrors(clang::DiagnosticsEngine &Engine,
                  std::function<bool(const clang::Diagnostic &)> Keeps);

} // namespace gputidy

#endif
