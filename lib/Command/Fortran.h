// How to parse a Fortran file, and which modules it provides and uses.

#ifndef GPUTIDY_COMMAND_FORTRAN_H
#define GPUTIDY_COMMAND_FORTRAN_H

#include "Command/Flags.h"

namespace gputidy {

bool isFortran(llvm::StringRef File);

struct FortranCommand {
  /// Absolute, as are the folders.
  std::string File;
  /// Where included files are.
  std::vector<std::string> Folders;
  /// As in "-DNAME=1" and "-UNAME".
  std::vector<std::string> Macros;
  bool IsFixedForm = false;
  unsigned Columns = 72;
  bool HasOpenAcc = false;
  bool HasCuda = false;
  bool HasWideReals = false;
  bool HasWideIntegers = false;
  Build Target;
};

class Project;

/// Around, if given, is searched for the files that it includes.
FortranCommand translateFortran(const Flags &Given, llvm::StringRef File,
                                llvm::StringRef Directory,
                                Project *Around = nullptr);

/// Names are in lower case, and that of a submodule is "ancestor:name".
struct ModuleUses {
  std::vector<std::string> Provided;
  std::vector<std::string> Used;
  /// The included files that are not beside it.
  std::vector<std::string> Sought;
};

/// By the text alone: it also lists what the preprocessor leaves out.
ModuleUses scanModules(llvm::StringRef File);

} // namespace gputidy

#endif
