// Names for files that do not depend on where the program was started.

#ifndef GPUTIDY_COMMAND_PATHS_H
#define GPUTIDY_COMMAND_PATHS_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace gputidy {

/// The absolute path with no links in it, as far as the file exists.
std::string realPath(llvm::StringRef Path, llvm::StringRef Directory = "");

/// As realPath, but a link with the name of a source stays a link: compilers
/// take the language, and the folder of its includes, from there.
std::string sourcePath(llvm::StringRef Path, llvm::StringRef Directory = "");

/// The top of the git checkout that a real path is in; empty if there is none.
std::string checkoutOf(llvm::StringRef Path);

/// That checkout; else the current folder if Path is in there, or else its own.
std::string projectRoot(llvm::StringRef Path);

/// Path from Folder if it is inside, and else as it is.
llvm::StringRef pathFrom(llvm::StringRef Folder, llvm::StringRef Path);

/// Whether it has the extension of a source or a header in one of our
/// languages.
bool hasSourceName(llvm::StringRef Path);

} // namespace gputidy

#endif
