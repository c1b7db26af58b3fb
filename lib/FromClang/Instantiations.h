// Explicit instantiations that fail. They leave nothing in the tree, so only
// their tokens tell what is lost.

#ifndef GPUTIDY_FROMCLANG_INSTANTIATIONS_H
#define GPUTIDY_FROMCLANG_INSTANTIATIONS_H

#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringRef.h"

namespace gputidy {

/// The name in the one that an error is in; empty if there is none.
llvm::StringRef failedInstantiation(clang::SourceLocation Error,
                                    const clang::ASTContext &Context);

} // namespace gputidy

#endif
