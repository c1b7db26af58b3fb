// The text of the files that findings are in.

#ifndef GPUTIDY_OUTPUT_SOURCES_H
#define GPUTIDY_OUTPUT_SOURCES_H

#include "Output/Report.h"
#include "llvm/Support/MemoryBuffer.h"

namespace gputidy {

/// Both count from 1, and the column counts characters.
struct Position {
  size_t Line;
  size_t Column;
};

/// What a step points at. The end is just past it.
struct TextSpan {
  Position Start;
  Position End;
};

class Sources {
public:
  using Step = clang::tooling::DiagnosticMessage;

  /// Empty if it cannot be read.
  llvm::StringRef textOf(llvm::StringRef Path);
  TextSpan spanOf(llvm::StringRef Path, size_t Offset, size_t Length);
  TextSpan spanOf(const Step &At);
  /// As in "a.cu:3:1".
  std::string placeOf(llvm::StringRef Path, size_t Offset);
  /// The text of the step's line.
  llvm::StringRef lineOf(const Step &At);
  /// It stays the same when lines move or are indented anew, or the checkout
  /// moves. Equal lines are numbered in the order of the calls.
  std::string fingerprint(const Diagnostic &Finding, llvm::StringRef Shown);

private:
  llvm::StringMap<std::unique_ptr<llvm::MemoryBuffer>> Files;
  llvm::StringMap<unsigned> Occurrences;
};

/// A line ends with LF, CR LF or CR, as it does for compilers.
size_t countLineEnds(llvm::StringRef Text);

/// Without spaces, and without what an editor's encoding may change.
std::string condensed(llvm::StringRef Code);

/// Valid UTF-8.
std::string asText(llvm::StringRef Bytes);

} // namespace gputidy

#endif
