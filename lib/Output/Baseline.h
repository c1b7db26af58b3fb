// The findings and gaps that a project has accepted for now. docs/ci.md has the
// format.

#ifndef GPUTIDY_OUTPUT_BASELINE_H
#define GPUTIDY_OUTPUT_BASELINE_H

#include "Output/Gaps.h"
#include "Output/Sources.h"
#include "llvm/Support/Error.h"

namespace gputidy {

class Baseline {
public:
  static llvm::Expected<Baseline> read(llvm::StringRef Path);
  /// Replaces the one at Path. It keeps the findings of the sources that have
  /// gaps, and of the Unknown files, since those may be hidden and not mended.
  static llvm::Error write(llvm::StringRef Path,
                           llvm::ArrayRef<Diagnostic> Findings,
                           llvm::ArrayRef<Gap> Gaps,
                           llvm::ArrayRef<FailedFile> Unknown);

  /// Each entry takes out one finding.
  void removeFrom(std::vector<Diagnostic> &Findings) const;
  /// Each entry takes out one function, each error with its message, or all the
  /// gaps of its file.
  void removeFrom(std::vector<Gap> &Gaps) const;

  struct Entry {
    std::string File;
    std::string Function;
    std::string Check;
    std::string Code;
    /// The line before. It only tells equal lines apart.
    std::string After;
  };
  struct GapEntry {
    std::string File;
    std::string Function = {};
    std::string Error = {};

    auto operator<=>(const GapEntry &) const = default;
  };

private:
  explicit Baseline(llvm::StringRef Path);
  /// The names that entries may have for a file; the first is for new ones.
  std::vector<std::string> namesOf(llvm::StringRef File) const;
  std::vector<GapEntry> entriesFor(const Gap &Left) const;

  std::vector<std::string> Roots;
  std::vector<Entry> Entries;
  std::vector<GapEntry> GapEntries;
};

} // namespace gputidy

#endif
