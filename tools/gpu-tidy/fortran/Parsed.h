// What the parse of a Fortran file yields: its results, and its module files.

#ifndef GPUTIDY_DRIVER_FORTRAN_PARSED_H
#define GPUTIDY_DRIVER_FORTRAN_PARSED_H

#include "Cache/Cache.h"
#include "ModuleGraph.h"

namespace gputidy {

struct ModuleFile {
  std::string Name;
  std::string Text;
};

struct Parsed {
  /// For readResult.
  std::string Result;
  std::vector<ModuleFile> Modules;

  std::string write() const;
  /// Nothing if the bytes are damaged.
  static std::optional<Parsed> read(llvm::StringRef Bytes);

  void readModulesFrom(llvm::StringRef Folder);
  llvm::Error writeModulesTo(llvm::StringRef Folder) const;
};

/// Stands for all that a file's parse depends on, but for source files. Used
/// are the parses whose modules it may read.
std::string keyOf(const FortranFile &File, llvm::ArrayRef<const Parsed *> Used);

} // namespace gputidy

#endif
