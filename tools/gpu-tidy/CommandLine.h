// gpu-tidy's own command line.

#ifndef GPUTIDY_DRIVER_COMMANDLINE_H
#define GPUTIDY_DRIVER_COMMANDLINE_H

#include "clang-tidy/ClangTidyOptions.h"

namespace gputidy {

enum class Format : uint8_t { Text, Sarif };

struct CommandLine {
  std::vector<std::string> Paths;
  /// What follows `--`, if that is there.
  std::optional<std::vector<std::string>> CompilerFlags;
  std::string Database;
  std::vector<std::string> ExtraBefore;
  std::vector<std::string> ExtraAfter;
  std::string CudaPath;

  /// Stands in for the `.clang-tidy` files.
  std::optional<clang::tidy::ClangTidyOptions> Config;
  /// Goes on top of the configuration.
  clang::tidy::ClangTidyOptions Overrides;
  clang::tidy::ClangTidyGlobalOptions Filters;

  std::optional<std::string> Explain;
  bool ListChecks = false;
  bool DumpConfig = false;
  bool Fix = false;
  bool FixErrors = false;
  std::string ExportFixes;
  unsigned Jobs = 1;
  Format Output = Format::Text;
  bool Quiet = false;
  bool ExitZero = false;
  std::optional<bool> UseColor;
};

llvm::Expected<CommandLine>
parseCommandLine(llvm::ArrayRef<const char *> Words);

} // namespace gputidy

#endif
