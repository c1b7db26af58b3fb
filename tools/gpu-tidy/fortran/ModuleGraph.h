// Which Fortran files must be parsed, and before which others.

#ifndef GPUTIDY_DRIVER_FORTRAN_MODULEGRAPH_H
#define GPUTIDY_DRIVER_FORTRAN_MODULEGRAPH_H

#include "../Job.h"

namespace gputidy {

struct FortranFile {
  FortranCommand Command;
  /// Null if only its modules are wanted.
  const Job *Work = nullptr;
  /// The files with the modules that it uses. They never lead back to it.
  std::vector<size_t> Needs = {};
  /// Whether another job includes it, so that it need not be valid alone.
  bool IsIncluded = false;
};

/// The jobs' files in their order, and then those that provide their modules:
/// the nearest in the project, or else one of ours.
std::vector<FortranFile> orderByModules(llvm::ArrayRef<Job> Jobs,
                                        const CommandLine &Given,
                                        const Installation &Own);

} // namespace gputidy

#endif
