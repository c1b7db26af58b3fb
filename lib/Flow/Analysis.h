// Analyses one translation unit.

#ifndef GPUTIDY_FLOW_ANALYSIS_H
#define GPUTIDY_FLOW_ANALYSIS_H

#include "Model/Settings.h"
#include "Model/Trace.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace gputidy {

/// Runs `main`, and then each function with GPU work that no run has reached,
/// with unknown arguments. A function with one of the parser's Errors in it is
/// out of sight.
void analyse(clang::ASTContext &Context, const Settings &Options,
             llvm::ArrayRef<SourceLocation> Errors, Trace &Into);

} // namespace gputidy

#endif
