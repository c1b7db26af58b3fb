// Finding the headers of PyTorch and Kokkos, and the flags that they need.

#ifndef GPUTIDY_COMMAND_FRAMEWORKS_H
#define GPUTIDY_COMMAND_FRAMEWORKS_H

#include "Command/Project.h"

namespace gputidy {

/// Adds what the frameworks that a file includes need, and Given lacks. Fails
/// if one is not installed.
llvm::Error addFrameworks(Flags &Given, const Guess &Text, llvm::StringRef File,
                          llvm::StringRef Directory, bool IsCuda);

bool includesTorch(const Guess &Text);

/// The headers that take so long that all files are to share one parse of them,
/// from the smallest on.
std::vector<std::string> heavyHeaders(const Guess &Text);

/// Whether a folder has their headers, or those that they need.
bool holdsFramework(llvm::StringRef Folder);

} // namespace gputidy

#endif
