// The commands that the build of a PyTorch extension leaves.

#ifndef GPUTIDY_COMMAND_NINJABUILD_H
#define GPUTIDY_COMMAND_NINJABUILD_H

#include "Command/CMakeBuild.h"

namespace gputidy {

/// Reads the build.ninja in the folder, or in its `temp.*` folders, if
/// torch.utils.cpp_extension has written it.
std::vector<NvccCommand> findExtensionCommands(llvm::StringRef BuildFolder);

} // namespace gputidy

#endif
