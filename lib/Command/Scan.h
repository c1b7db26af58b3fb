// What a file's own tokens say, before any preprocessing. Comments say nothing.

#ifndef GPUTIDY_COMMAND_SCAN_H
#define GPUTIDY_COMMAND_SCAN_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace gputidy {

struct Scan {
  struct Include {
    std::string Name;
    bool IsQuoted;
  };
  std::vector<Include> Includes;
  bool HasKernel = false;
  /// It may also be meant for a compiler that has no CUDA.
  bool TestsForCuda = false;
  /// It has an OpenACC directive, a word of CUDA or a launch.
  bool HasGpuCode = false;
  /// It sets a macro that the headers of a framework test.
  bool SteersHeaders = false;
};

/// In these three, a zero byte must follow the text.
Scan scanText(llvm::StringRef Text);
std::vector<llvm::StringRef> tokensOf(llvm::StringRef Text);
/// The text with spaces for its comments and strings. No other byte moves.
std::string withoutProse(llvm::StringRef Text);

/// Whether an include names a header of CUDA and its libraries, of OpenACC or
/// of the parallel algorithms.
bool isGpuHeader(llvm::StringRef Name);

} // namespace gputidy

#endif
