// Where the files are that a parse needs beside the user's.

#ifndef GPUTIDY_COMMAND_INSTALLATION_H
#define GPUTIDY_COMMAND_INSTALLATION_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace gputidy {

struct Installation {
  /// The one that the running program belongs to.
  static Installation ofProgram(const char *Name);

  std::string Program;
  /// The folder above `bin`.
  std::string Prefix;
  /// gpu-tidy's own headers.
  std::string Headers;
  /// The manual pages of the checks.
  std::string Pages;
  /// Clang's resource folder.
  std::string Resources;
  /// The toolkit that the user has asked for; may be empty.
  std::string CudaPath = {};
};

/// As a CudaPath, it asks for gpu-tidy's own declarations.
constexpr llvm::StringLiteral BuiltinToolkit = "builtin";

} // namespace gputidy

#endif
