// Which wrapper option might declare a function that is out of sight.

#ifndef GPUTIDY_FROMCLANG_WRAPPERS_H
#define GPUTIDY_FROMCLANG_WRAPPERS_H

#include "clang/AST/Decl.h"

namespace gputidy {

/// As in "gpu.Releases: 'Pool::put(pointer)'". It goes by the types alone, and
/// is empty if they fit no option.
std::string suggestWrapper(const clang::FunctionDecl &F);

} // namespace gputidy

#endif
