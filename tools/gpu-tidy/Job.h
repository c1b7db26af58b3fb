// The analysis of one file under one command.

#ifndef GPUTIDY_DRIVER_JOB_H
#define GPUTIDY_DRIVER_JOB_H

#include "Command/Translation.h"
#include "Inputs.h"
#include "Output/Report.h"

namespace gputidy {

struct Job {
  std::string File;
  std::string Directory;
  Translation Command;
  clang::tidy::ClangTidyOptions Options;
};

llvm::Expected<Job> prepare(const Input &File, const CommandLine &Given,
                            const Installation &Own);

/// Parses and checks the file. It changes the current folder.
std::vector<Diagnostic> run(const Job &Work,
                            const clang::tidy::ClangTidyGlobalOptions &Filters);

/// An error that has no place in the source.
Diagnostic failure(const llvm::Twine &Message);

} // namespace gputidy

#endif
