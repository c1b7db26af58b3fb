// Writes findings as SARIF 2.1.0.

#ifndef GPUTIDY_OUTPUT_SARIF_H
#define GPUTIDY_OUTPUT_SARIF_H

#include "Output/CoverageReport.h"

namespace gputidy {

struct SarifRun {
  llvm::StringRef Version;
  llvm::ArrayRef<Diagnostic> Findings;
  llvm::ArrayRef<FailedFile> Failures;
  const CoverageReport &Coverage;
  /// The manual page of a check; empty if it has none.
  llvm::function_ref<std::string(llvm::StringRef Check)> Page;
};

void printSarif(const SarifRun &Run, llvm::raw_ostream &Out);

} // namespace gputidy

#endif
