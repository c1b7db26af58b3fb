// Saving a Program, and loading it.

#ifndef GPUTIDY_PROGRAM_ARCHIVE_H
#define GPUTIDY_PROGRAM_ARCHIVE_H

#include "Program/Program.h"
#include "Program/SourceMap.h"

namespace gputidy::ir {

/// Defines all its functions first. Describe is given the Locations that it
/// holds.
std::string
save(Program &Source,
     llvm::function_ref<SourceMap(llvm::ArrayRef<Location>)> Describe);

/// Into must be empty, and have the options that the Program was lowered with.
/// Only the build that has saved the bytes may load them.
llvm::Expected<SourceMap> load(llvm::StringRef Bytes, Program &Into);

} // namespace gputidy::ir

#endif
