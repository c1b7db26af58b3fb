// What a CMake build folder says beside its compilation database.

#ifndef GPUTIDY_COMMAND_CMAKEBUILD_H
#define GPUTIDY_COMMAND_CMAKEBUILD_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace gputidy {

/// The value of a variable in its CMakeCache.txt; empty if there is none.
std::string cacheEntry(llvm::StringRef BuildFolder, llvm::StringRef Name);

struct NvccCommand {
  std::string File;
  std::string Directory;
  std::string Compiler;
  std::vector<std::string> Arguments;
};

/// The old module FindCUDA runs nvcc from scripts, so the database has none of
/// its commands. This reads them from those scripts.
std::vector<NvccCommand> findCudaCommands(llvm::StringRef BuildFolder);

} // namespace gputidy

#endif
