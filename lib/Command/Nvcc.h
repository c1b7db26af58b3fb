// What nvcc makes of its flags: how it splits their lists, and which macros it
// defines.

#ifndef GPUTIDY_COMMAND_NVCC_H
#define GPUTIDY_COMMAND_NVCC_H

#include "Command/Toolkit.h"

namespace gputidy {

/// Splits at the commas outside double quotes. A backslash takes the meaning
/// from the next character, and is dropped. The quotes stay.
std::vector<std::string> splitList(llvm::StringRef List);
std::vector<std::string> splitPaths(llvm::StringRef List);
std::vector<std::string> splitMacros(llvm::StringRef List);

/// The newest one of the command, or the nearest that Clang knows. Its code is
/// the least likely to be compiled out.
std::string clangArchitecture(const Flags &Given, const Toolkit &Cuda);

/// Clang's flags for the macros. Another compiler of CUDA gets only those that
/// its flags ask for.
std::vector<std::string> nvccMacros(const Flags &Given, const Toolkit &Cuda,
                                    bool IsCuda);

} // namespace gputidy

#endif
