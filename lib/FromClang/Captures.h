// Mending the captures of a lambda.

#ifndef GPUTIDY_FROMCLANG_CAPTURES_H
#define GPUTIDY_FROMCLANG_CAPTURES_H

#include "FromClang/Locations.h"
#include "clang/AST/DeclCXX.h"

namespace gputidy {

/// The edit that makes a capture by reference copy its variable, if the lambda
/// then means the same.
/// RunsAtOnce says that the lambda is written in the call that runs it.
std::optional<Edit> captureByCopy(const clang::CXXRecordDecl &Closure,
                                  const clang::LambdaCapture &Capture,
                                  bool RunsAtOnce);

} // namespace gputidy

#endif
