// Applies or exports the fixes of findings.

#ifndef GPUTIDY_OUTPUT_FIXES_H
#define GPUTIDY_OUTPUT_FIXES_H

#include "Output/Report.h"

namespace gputidy {

/// Replaces each file as a whole or not at all, and goes on after a failure.
/// Counts the findings that it has mended in Applied.
llvm::Error applyFixes(llvm::ArrayRef<Diagnostic> Findings,
                       llvm::StringRef Style, unsigned &Applied);

/// Writes the YAML that clang-apply-replacements reads; "-" is standard output.
llvm::Error exportFixes(llvm::ArrayRef<Diagnostic> Findings,
                        llvm::StringRef MainFile, llvm::StringRef Path);

} // namespace gputidy

#endif
