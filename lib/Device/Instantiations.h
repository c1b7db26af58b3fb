// Explicit instantiations that fail. They leave nothing in the tree, so only
// their tokens tell what is lost.

#ifndef GPUTIDY_DEVICE_INSTANTIATIONS_H
#define GPUTIDY_DEVICE_INSTANTIATIONS_H

#include "Model/ReachEvents.h"
#include "clang/AST/ASTContext.h"

namespace gputidy {

/// The one that an error is in, if any.
std::optional<SkippedCode>
failedInstantiation(SourceLocation Error, const clang::ASTContext &Context);

} // namespace gputidy

#endif
