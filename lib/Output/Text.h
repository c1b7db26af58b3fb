// Prints diagnostics in Clang's form.

#ifndef GPUTIDY_OUTPUT_TEXT_H
#define GPUTIDY_OUTPUT_TEXT_H

#include "Output/Report.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace gputidy {

struct TextStyle {
  bool UsesColor = false;
  /// Paths are absolute, and errors have a name, as clang-tidy prints them.
  bool AsClangTidy = false;
  /// Where the quoted lines come from; null for the real files.
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files = nullptr;
};

void printText(llvm::ArrayRef<Diagnostic> Diagnostics, llvm::raw_ostream &Out,
               const TextStyle &Style);

/// An absolute path as it is shown: from the current folder, if it is inside.
std::string shownPath(llvm::StringRef Path);

/// As in "a.cu:3:1".
std::string shownPlace(const clang::tooling::DiagnosticMessage &Step);

} // namespace gputidy

#endif
