// What the Locations of a saved Program stand for.

#ifndef GPUTIDY_PROGRAM_SOURCEMAP_H
#define GPUTIDY_PROGRAM_SOURCEMAP_H

#include "Model/Location.h"
#include <optional>
#include <vector>

namespace gputidy::ir {

/// The Locations of one inclusion of a file, or of one expansion of a macro.
struct SourcePart {
  Location First;
  uint32_t Size = 0;

  /// Empty for an expansion.
  std::string File = {};
  /// Set if there is no such file, as for the macros of the command line.
  std::optional<std::string> Text = {};
  Location IncludedAt = {};
  bool IsMainFile = false;
  bool IsSystem = false;

  /// Where its first character is written, and the use of the macro. For an
  /// argument, that has no end.
  Location SpelledAt = {};
  Span ExpandedAt = {};
  bool EndsAtToken = true;
};

/// In the order of their numbers.
using SourceMap = std::vector<SourcePart>;

} // namespace gputidy::ir

#endif
