// The findings and errors of a whole run, each once and in a fixed order.

#ifndef GPUTIDY_OUTPUT_REPORT_H
#define GPUTIDY_OUTPUT_REPORT_H

#include "clang/Tooling/Core/Diagnostic.h"
#include <map>

namespace gputidy {

using clang::tooling::Diagnostic;

/// The name of an error that kept a file from being analysed in full.
constexpr llvm::StringLiteral FailureName = "clang-diagnostic-error";

class Report {
public:
  /// Paths must be absolute and real, so that a header has one name.
  void add(const Diagnostic &New);

  std::vector<Diagnostic> findings() const;
  /// The functions that ran out of budget.
  std::vector<Diagnostic> remarks() const;

private:
  using Key = std::tuple<std::string, unsigned, std::string, std::string>;
  std::map<Key, Diagnostic> All;
};

} // namespace gputidy

#endif
