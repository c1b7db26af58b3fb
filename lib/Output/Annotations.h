// Writes findings in the forms that GitHub and GitLab show beside the code.
// Their paths start at the top of the checkout.

#ifndef GPUTIDY_OUTPUT_ANNOTATIONS_H
#define GPUTIDY_OUTPUT_ANNOTATIONS_H

#include "Output/Report.h"

namespace gputidy {

/// Workflow commands.
void printForGitHub(llvm::ArrayRef<Diagnostic> Findings,
                    llvm::ArrayRef<FailedFile> Failures,
                    llvm::raw_ostream &Out);

/// A Code Quality report.
void printForGitLab(llvm::ArrayRef<Diagnostic> Findings,
                    llvm::ArrayRef<FailedFile> Failures,
                    llvm::raw_ostream &Out);

} // namespace gputidy

#endif
