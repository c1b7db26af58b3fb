// gpu-tidy's options among clang-tidy's CheckOptions.

#ifndef GPUTIDY_PLUGIN_CHECKOPTIONS_H
#define GPUTIDY_PLUGIN_CHECKOPTIONS_H

#include "Model/Settings.h"
#include "clang-tidy/ClangTidyOptions.h"

namespace gputidy {

using OptionMap = clang::tidy::ClangTidyOptions::OptionMap;

/// Reads the options that are spelled `<Check>.Name`, `gpu.Name` or `Name`. The
/// configuration nearest to the file wins, and then the first of those forms.
llvm::Error readOptions(const OptionMap &Given, llvm::StringRef Check,
                        Settings &Into);

/// The parts of the option Checks.
llvm::SmallVector<llvm::StringRef> patternsIn(llvm::StringRef Checks);

/// The parts of the option Exclude.
llvm::SmallVector<llvm::StringRef> globsIn(llvm::StringRef Exclude);

/// The project's patterns, then `gpu-*`, then the project's own about ours.
std::string keepGpuChecksOn(llvm::StringRef Checks);

/// Fails on a name that starts with `gpu` and is no check or option of ours,
/// and on a value that an option does not take.
llvm::Error validate(const clang::tidy::ClangTidyOptions &Given);

} // namespace gputidy

#endif
