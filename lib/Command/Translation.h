// Makes the Clang command that parses a file as its own compiler does.

#ifndef GPUTIDY_COMMAND_TRANSLATION_H
#define GPUTIDY_COMMAND_TRANSLATION_H

#include "Command/Flags.h"

namespace gputidy {

/// Where the files are that a parse needs beside the user's.
struct Installation {
  /// gpu-tidy's own headers.
  std::string Headers;
  /// The manual pages of the checks.
  std::string Pages;
  /// Clang's resource folder.
  std::string Resources;
  /// The toolkit that the user has asked for; may be empty.
  std::string CudaPath;
  /// A toolkit to use if the machine has no other.
  std::string FallbackCudaPath;
};

struct Translation {
  /// A whole command, but for the CUDA pass and the file.
  std::vector<std::string> Arguments;
  bool IsCuda = false;
};

llvm::Expected<Translation> translate(const Flags &Given, llvm::StringRef File,
                                      llvm::StringRef Directory,
                                      const Installation &Own);

/// "c", "c++" or "cuda" by the extension; empty if it is none of them.
llvm::StringRef languageOf(llvm::StringRef File);
bool isHeader(llvm::StringRef File);

} // namespace gputidy

#endif
