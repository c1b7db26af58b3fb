// The configuration that holds for a file.

#ifndef GPUTIDY_DRIVER_CONFIGURATION_H
#define GPUTIDY_DRIVER_CONFIGURATION_H

#include "CommandLine.h"

namespace gputidy {

/// Merges `.clang-tidy` files and the command line as clang-tidy does, but
/// keeps the `gpu-*` checks on unless they are turned off by name.
llvm::Expected<clang::tidy::ClangTidyOptions>
configurationFor(llvm::StringRef File, const CommandLine &Given);

/// Whether it may turn on a check that is not one of ours.
bool mayHaveOtherChecks(const clang::tidy::ClangTidyOptions &Options);

} // namespace gputidy

#endif
