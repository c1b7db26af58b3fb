// gpu-tidy's main job, from the command line to the exit status.

#ifndef GPUTIDY_DRIVER_LINT_H
#define GPUTIDY_DRIVER_LINT_H

#include "Command/Translation.h"
#include "CommandLine.h"

namespace gputidy {

enum ExitStatus : uint8_t { Clean = 0, HasFindings = 1, NotAnalysed = 2 };

ExitStatus lint(const CommandLine &Given, const Installation &Own);

llvm::Expected<std::string> readPage(llvm::StringRef Check,
                                     const Installation &Own);

/// Prints an error of gpu-tidy's own.
ExitStatus complain(llvm::Error Failure);

} // namespace gputidy

#endif
