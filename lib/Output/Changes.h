// The lines that differ from a git revision.

#ifndef GPUTIDY_OUTPUT_CHANGES_H
#define GPUTIDY_OUTPUT_CHANGES_H

#include "Output/Sources.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"

namespace gputidy {

class Changes {
public:
  /// Asks git about the checkout that the current folder is in.
  static llvm::Expected<Changes> since(llvm::StringRef Revision);

  /// Keeps the findings that have a step in a changed line.
  void narrow(std::vector<Diagnostic> &Findings) const;

private:
  void readDiff(llvm::StringRef Diff, llvm::StringRef Top);
  llvm::Error compareAgain(llvm::StringRef Revision, llvm::StringRef Top,
                           llvm::StringRef File);

  /// The first and last line of each run of them, by real path.
  llvm::StringMap<std::vector<std::pair<size_t, size_t>>> Lines;
};

} // namespace gputidy

#endif
