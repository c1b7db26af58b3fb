// A tree of sources that comes with no compile commands.

#ifndef GPUTIDY_COMMAND_PROJECT_H
#define GPUTIDY_COMMAND_PROJECT_H

#include "Command/Flags.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace gputidy {

/// The C, C++, CUDA and Fortran files under a folder, sorted, but for those in
/// hidden folders and build folders.
llvm::Error listFiles(llvm::StringRef Folder, std::vector<std::string> &Into);

/// What the text of a file, and of the project's files that it includes, says
/// of its command.
struct Guess {
  std::vector<SearchPath> Paths;
  llvm::StringSet<> Included;
  bool HasCudaCode = false;
};

class Project {
public:
  explicit Project(llvm::StringRef Root) : Root(Root) {}

  /// An include that none of the Known folders has is taken for the nearest
  /// file of that name. The SystemFolders count only for includes in angle
  /// brackets.
  Guess guess(llvm::StringRef File, llvm::ArrayRef<std::string> Known = {},
              llvm::ArrayRef<std::string> SystemFolders = {"/usr/include"});

  /// The folder, of those that have a file of that name, that is nearest to
  /// Near; else empty.
  llvm::StringRef folderWith(llvm::StringRef Name, llvm::StringRef Near);

private:
  struct Include {
    std::string Name;
    bool IsQuoted;
  };
  struct Text {
    std::vector<Include> Includes;
    bool HasCudaCode = false;
  };

  const Text &read(llvm::StringRef File);

  std::string Root;
  /// The files by the last part of their path; filled when first needed.
  std::optional<llvm::StringMap<std::vector<std::string>>> ByName;
  llvm::StringMap<Text> Texts;
};

} // namespace gputidy

#endif
