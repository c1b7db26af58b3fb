// The findings that a project has accepted for now. docs/ci.md has the format.

#ifndef GPUTIDY_OUTPUT_BASELINE_H
#define GPUTIDY_OUTPUT_BASELINE_H

#include "Output/Sources.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"

namespace gputidy {

class Baseline {
public:
  static llvm::Expected<Baseline> read(llvm::StringRef Path);
  /// Replaces the one at Path, but for its entries in the Unknown files.
  static llvm::Error write(llvm::StringRef Path,
                           llvm::ArrayRef<Diagnostic> Findings,
                           const llvm::StringSet<> &Unknown);

  /// Each entry takes out one finding.
  void removeFrom(std::vector<Diagnostic> &Findings) const;

  struct Entry {
    std::string File;
    std::string Function;
    std::string Check;
    std::string Code;
    /// The line before. It only tells equal lines apart.
    std::string After;
  };

private:
  explicit Baseline(llvm::StringRef Path);
  /// The names that entries may have for a file; the first is for new ones.
  std::vector<std::string> namesOf(llvm::StringRef File) const;

  std::vector<std::string> Roots;
  std::vector<Entry> Entries;
};

} // namespace gputidy

#endif
