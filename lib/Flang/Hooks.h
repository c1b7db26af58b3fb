// flang has no hooks, so the linker's --wrap puts our functions in the place of
// a few that it calls. cmake/Fortran.cmake names them.

#ifndef GPUTIDY_FLANG_HOOKS_H
#define GPUTIDY_FLANG_HOOKS_H

#include "flang/Parser/parsing.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace gputidy::fortran {

/// The text that the parser is about to read.
llvm::MutableArrayRef<char> cookedText(Fortran::parser::Parsing &Parser);

/// These hold for the rest of the process.
void readFilesThrough(llvm::vfs::FileSystem &Files);
void stopCheckingDeclarations();

} // namespace gputidy::fortran

#endif
