// The includes that a file starts with, which can be precompiled apart from it.

#ifndef GPUTIDY_PARSE_DIRECTIVES_H
#define GPUTIDY_PARSE_DIRECTIVES_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace gputidy {

/// An `#include`, or a whole `#if` group of them, with any other directives
/// since the last one.
struct LeadingInclude {
  /// Without comments, so that files which include the same have the same text.
  std::string Text;
  /// Where the rest of the file begins.
  unsigned End = 0;
  /// What it finds depends on the folder of the file.
  bool IsRelative = false;
};

/// Stops at code, and at any directive that a finding could point into. Text
/// must end in a zero byte.
std::vector<LeadingInclude> leadingIncludes(llvm::StringRef Text);

} // namespace gputidy

#endif
