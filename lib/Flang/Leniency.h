// Which of flang's errors are no obstacle: nvfortran or gfortran accepts the
// code, and the tree is whole after them.

#ifndef GPUTIDY_FLANG_LENIENCY_H
#define GPUTIDY_FLANG_LENIENCY_H

#include "llvm/ADT/StringRef.h"

namespace gputidy::fortran {

bool isTolerated(llvm::StringRef Message, bool IsCuda);

/// Whether a name with no declaration is taken for one of a library's. Our
/// modules list only the common ones.
bool isLibraryName(llvm::StringRef Name);

} // namespace gputidy::fortran

#endif
