// The findings and errors of a whole run, each once and in a fixed order.

#ifndef GPUTIDY_OUTPUT_REPORT_H
#define GPUTIDY_OUTPUT_REPORT_H

#include "clang/Tooling/Core/Diagnostic.h"
#include <map>

namespace gputidy {

using clang::tooling::Diagnostic;

/// The name of an error that kept a file from being analysed in full.
constexpr llvm::StringLiteral FailureName = "clang-diagnostic-error";

inline bool isFailure(const Diagnostic &Found) {
  return Found.DiagnosticName == FailureName;
}

/// Whether one of our checks has made it, and not one of clang-tidy's.
inline bool isGpuFinding(const Diagnostic &Found) {
  return llvm::StringRef(Found.DiagnosticName).starts_with("gpu-");
}

/// A file that is not analysed in full.
struct FailedFile {
  std::string File;
  /// It names the file too.
  std::string Message;
};

class Report {
public:
  /// Paths must be absolute, and a header must have one name.
  void add(const Diagnostic &New);

  std::vector<Diagnostic> findings() const;

private:
  using Key = std::tuple<std::string, unsigned, std::string, std::string>;
  std::map<Key, Diagnostic> All;
};

} // namespace gputidy

#endif
