// Which function a place is in, by the text alone. Findings of clang-tidy's own
// checks, and cached ones, come with no tree to ask.

#ifndef GPUTIDY_OUTPUT_SCOPES_H
#define GPUTIDY_OUTPUT_SCOPES_H

#include "llvm/ADT/StringRef.h"

namespace gputidy {

/// The unqualified name of the outermost function around the offset; empty if
/// there is none. The text must end in a null byte.
llvm::StringRef functionAround(llvm::StringRef Text, size_t Offset);

} // namespace gputidy

#endif
