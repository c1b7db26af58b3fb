// The compile commands that a build has left.

#ifndef GPUTIDY_DRIVER_DATABASE_H
#define GPUTIDY_DRIVER_DATABASE_H

#include "Inputs.h"

namespace gputidy {

struct Database {
  /// Path is a compile_commands.json.
  static llvm::Expected<Database> read(const std::string &Path);
  /// The path of the one in the folder of Path or one above, or in its `build`;
  /// else empty.
  static std::string above(llvm::StringRef Path);
  /// The path of the one that `-p` names.
  static std::string named(llvm::StringRef Path);

  std::vector<Input> Entries;
  /// The commands that FindCUDA keeps out of the entries.
  std::vector<Input> Unlisted;
  /// The top folder of the project's sources.
  std::string Root;
};

} // namespace gputidy

#endif
