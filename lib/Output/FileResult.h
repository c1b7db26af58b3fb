// What the analysis of one file gives, as a worker hands it back and the cache
// keeps it.

#ifndef GPUTIDY_OUTPUT_FILERESULT_H
#define GPUTIDY_OUTPUT_FILERESULT_H

#include "Model/Reason.h"
#include "Output/Report.h"

namespace gputidy {

/// A function that is not analysed, or only in part.
struct SkippedFunction {
  std::string File;
  /// Of its name, and of its first and last token.
  unsigned Offset = 0;
  unsigned Begin = 0;
  unsigned End = 0;
  /// Quoted.
  std::string Name;
  /// The limit that has ended its run; empty if it has errors.
  std::string Limit;
};

/// A kernel, launch, compute region, copy or release.
struct CountedPlace {
  std::string File;
  unsigned Offset = 0;
  PlaceKind Kind = {};
  Reason Why = {};
  /// As in a Cause.
  std::string What;
  std::string Wrapper;
};

/// A construct that the analysis has passed over.
struct UnsupportedPlace {
  std::string File;
  unsigned Offset = 0;
  std::string What;
};

struct FileResult {
  /// Findings and errors.
  std::vector<Diagnostic> Found;
  std::vector<SkippedFunction> Skipped = {};
  std::vector<CountedPlace> Places = {};
  std::vector<UnsupportedPlace> Unsupported = {};
  /// What --dump asks for.
  std::string Dump = {};
  /// If the checks have yet to run: the saved Program, and its Summary.
  std::string Program = {};
  std::string Summary = {};

  /// File names need not be text, so this is not YAML or JSON.
  std::string write() const;
  /// Nothing if the bytes are damaged.
  static std::optional<FileResult> read(llvm::StringRef Bytes);

  void append(FileResult Other);
  /// Gives each file the name that Rename returns for it.
  void renameFiles(llvm::function_ref<std::string(llvm::StringRef)> Rename);
  bool hasErrors() const;
};

} // namespace gputidy

#endif
