// Mends the forms of nvcc that take a change to the text. No byte moves, so
// places in the text stay right.

#ifndef GPUTIDY_PARSE_RESPELLING_H
#define GPUTIDY_PARSE_RESPELLING_H

#include "llvm/Support/VirtualFileSystem.h"

namespace gputidy {

/// Joins `<< <` and `>> >`, as some editors part them, and gives the texture
/// and surface references of CUDA 11 the names that legacy.h declares.
void respell(llvm::MutableArrayRef<char> Text);

/// Respells each file that is read.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
respellingFileSystem(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Real);

} // namespace gputidy

#endif
