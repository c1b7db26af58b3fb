// Runs flang's parser and semantics. This header names nothing of flang's.

#ifndef GPUTIDY_FLANG_PARSER_H
#define GPUTIDY_FLANG_PARSER_H

#include "Command/Fortran.h"
#include "FromFlang/Tree.h"

namespace clang {
class SourceManager;
} // namespace clang

namespace gputidy::fortran {

struct ParseError {
  /// May be invalid.
  Location Loc;
  std::string Message;
};

struct ModuleFolders {
  /// flang's own.
  std::string Intrinsic;
  /// Those of the files that this one depends on.
  std::vector<std::string> Used;
  /// Where this file's modules are written.
  std::string Own;
};

/// Reads all files through the file system of Sources, and adds them to that.
/// Use, if given, gets the program, which lasts until it returns. It is meant
/// for a process that is about to end, and frees nothing.
std::vector<ParseError> parse(const FortranCommand &Command,
                              const ModuleFolders &Modules,
                              clang::SourceManager &Sources,
                              llvm::function_ref<void(const Tree &)> Use);

} // namespace gputidy::fortran

#endif
