// gpu-tidy's own command line.

#ifndef GPUTIDY_DRIVER_COMMANDLINE_H
#define GPUTIDY_DRIVER_COMMANDLINE_H

#include "Workers.h"
#include "clang-tidy/ClangTidyOptions.h"

namespace gputidy {

enum class Format : uint8_t { Text, Sarif, GitHub, GitLab };

/// What --dump prints.
enum class Stage : uint8_t { None, Program, Events };

/// The files that calls are followed into.
enum class Linking : uint8_t { Given, All, None };

struct Shard {
  /// From 1 to Count.
  unsigned Number = 1;
  unsigned Count = 1;
};

struct CommandLine {
  std::vector<std::string> Paths;
  /// What follows `--`, if that is there.
  std::optional<std::vector<std::string>> CompilerFlags;
  std::string Database;
  std::vector<std::string> ExtraBefore;
  std::vector<std::string> ExtraAfter;
  std::vector<std::string> Removed;
  std::vector<std::string> Excluded;
  std::string CudaPath;
  /// Stands in for the real files; may be null.
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Overlay;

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
  bool FixNotes = false;
  std::string ExportFixes;
  std::string ExportCommands;
  Limits Allowed;
  Shard Part;
  bool UsesCache = true;
  /// Empty for the usual place.
  std::string CacheFolder;
  uint64_t CacheBytes = 0;
  bool Verbose = false;
  bool ShowsCoverage = false;
  Stage Dump = Stage::None;
  Linking Links = Linking::Given;
  Format Output = Format::Text;
  std::optional<std::string> BaselineFile;
  std::optional<std::string> NewBaselineFile;
  /// Only findings in lines that differ from it count.
  std::optional<std::string> Revision;
  bool AsClangTidy = false;
  bool Quiet = false;
  bool ExitZero = false;
  std::optional<bool> UseColor;
};

llvm::Expected<CommandLine>
parseCommandLine(llvm::ArrayRef<const char *> Words);

} // namespace gputidy

#endif
