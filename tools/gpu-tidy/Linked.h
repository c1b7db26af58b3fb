// Runs the checks on saved Programs. Each file is analysed in a process of its
// own, which loads the other files that it needs.

#ifndef GPUTIDY_DRIVER_LINKED_H
#define GPUTIDY_DRIVER_LINKED_H

#include "Programs.h"
#include "Schedule.h"

namespace gputidy {

/// Adds the results to those of the jobs. An analysis is taken from the cache
/// while its file is the same, and so are the answers to all that it has asked
/// about the others.
void analyseSaved(Programs &Saved, llvm::ArrayRef<Job> Jobs,
                  llvm::MutableArrayRef<Outcome> Results, Cache &Store,
                  const CommandLine &Given);

} // namespace gputidy

#endif
