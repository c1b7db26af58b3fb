// The files that `--exclude` and the option Exclude leave out.

#ifndef GPUTIDY_DRIVER_EXCLUSIONS_H
#define GPUTIDY_DRIVER_EXCLUSIONS_H

#include "CommandLine.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/GlobPattern.h"

namespace gputidy {

class Exclusions {
public:
  /// Fails on a pattern of the command line that is no valid glob.
  static llvm::Expected<Exclusions> of(const CommandLine &Given);

  /// File is absolute. Every `.clang-tidy` above it counts, so that one in a
  /// vendored folder does not bring that folder back.
  bool contains(llvm::StringRef File);

private:
  struct Pattern {
    llvm::GlobPattern Glob;
    /// Where its paths start.
    std::string Folder;
    /// It has a slash, and so must match from there on.
    bool IsAnchored;

    bool matches(llvm::StringRef File) const;
  };

  llvm::Error add(llvm::StringRef Glob, llvm::StringRef Folder,
                  std::vector<Pattern> &Into);
  llvm::Error add(const clang::tidy::ClangTidyOptions &Options,
                  llvm::StringRef Folder, std::vector<Pattern> &Into);
  llvm::ArrayRef<Pattern> patternsIn(llvm::StringRef Folder);

  std::vector<Pattern> General;
  llvm::StringMap<std::vector<Pattern>> ByFolder;
  /// The globs point into it.
  llvm::StringSet<> Texts;
  bool ReadsFiles = true;
};

} // namespace gputidy

#endif
