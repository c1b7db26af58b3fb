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

/// Whether so many macros have passed the token on that Clang would take
/// seconds to trace it back, as in a macro that emulates recursion.
bool isDeepInMacros(clang::SourceLocation Loc, const clang::SourceManager &SM);

/// From now on, an error at such a token is shown where it is written. To be
/// called before any filter is added.
void flattenDeepErrors(clang::DiagnosticsEngine &Engine);

} // namespace gputidy

#endif
