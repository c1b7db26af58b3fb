// What of a file was not analysed, and why.

#ifndef GPUTIDY_OUTPUT_GAPS_H
#define GPUTIDY_OUTPUT_GAPS_H

#include "Output/FileResult.h"

namespace gputidy {

/// One thing that is left out. With no Function and no Error, it is the whole
/// file.
struct Gap {
  /// The file that was to be analysed.
  std::string Source;
  /// Where it is, which may be a header.
  std::string File;
  unsigned Offset = 0;
  /// Without quotes.
  std::string Function = {};
  /// An error outside all functions, with no line numbers in it.
  std::string Error = {};

  /// The lower, the likelier its error has caused the file's others.
  enum Rank : uint8_t {
    Directive,
    Header,
    Macro,
    Other,
    Inherited,
    Limit
  } Blame = Other;
  /// The error with its place, or the limit.
  std::string Why = {};

  bool isWholeFile() const { return Function.empty() && Error.empty(); }
};

std::vector<Gap> findGaps(llvm::StringRef Source, const FileResult &Result);

/// One line on some gaps of one source, which leads with the likeliest cause.
std::string describeGaps(llvm::ArrayRef<Gap> Gaps);

} // namespace gputidy

#endif
