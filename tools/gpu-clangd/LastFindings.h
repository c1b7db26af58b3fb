// The findings that an editor shows for a file. They stay in view while the
// analysis of a newer text is put off.

#ifndef GPUTIDY_GPU_CLANGD_LASTFINDINGS_H
#define GPUTIDY_GPU_CLANGD_LASTFINDINGS_H

#include "llvm/Support/JSON.h"

namespace gputidy {

class LastFindings {
public:
  /// Keeps ours among the diagnostics of a text.
  void replace(std::string NewText, const llvm::json::Array &Diagnostics);
  /// Moves them with their lines, and drops those whose own lines, or whose
  /// notes' lines, have changed.
  void moveTo(std::string NewText, llvm::StringRef Uri);
  const llvm::json::Array &all() const { return Findings; }

private:
  std::string Text;
  llvm::json::Array Findings;
};

} // namespace gputidy

#endif
