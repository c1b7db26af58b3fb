#include "Configuration.h"
#include "CheckOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace clang::tidy;

namespace gputidy {

namespace {

class ConfigurationFiles : public FileOptionsProvider {
public:
  ConfigurationFiles(const ClangTidyOptions &Defaults,
                     const ConfigFileHandler::second_type &Parse)
      : FileOptionsProvider({}, Defaults, {}, {{".clang-tidy", Parse}}) {
    FS = vfs::getRealFileSystem();
  }
};

} // namespace

bool mayHaveOtherChecks(const ClangTidyOptions &Options) {
  const std::string Checks = Options.Checks.value_or("");
  bool May = false;
  for (const StringRef Pattern : patternsIn(Checks))
    May = Pattern != "-*" &&
          (May || !(Pattern.starts_with("-") || Pattern.starts_with("gpu-")));
  return May;
}

Expected<ClangTidyOptions> configurationFor(StringRef File,
                                            const CommandLine &Given) {
  ClangTidyOptions Result = ClangTidyOptions::getDefaults();
  Result.Checks = "-*";
  Result.HeaderFilterRegex = ".*";
  // clang-tidy would go on without a file that it cannot parse.
  std::string Broken;
  auto Parse = [&](MemoryBufferRef Text) {
    const ErrorOr<ClangTidyOptions> Parsed =
        parseConfigurationWithDiags(Text, [&](const SMDiagnostic &Problem) {
          if (Broken.empty() && Problem.getKind() == SourceMgr::DK_Error)
            Broken = (Problem.getFilename() + ":" + Twine(Problem.getLineNo()) +
                      ": " + Problem.getMessage())
                         .str();
        });
    return ErrorOr<ClangTidyOptions>(Parsed ? *Parsed : ClangTidyOptions());
  };
  if (!Given.Config || Given.Config->InheritParentConfig.value_or(false))
    Result = ConfigurationFiles(Result, Parse).getOptions(File);
  if (!Broken.empty())
    return createStringError("invalid configuration: " + Broken);

  constexpr unsigned AboveFiles = 1000;
  if (Given.Config)
    Result.mergeWith(*Given.Config, AboveFiles);
  Result.Checks = keepGpuChecksOn(Result.Checks.value_or(""));
  Result.mergeWith(Given.Overrides, AboveFiles + 1);
  // An editor passes a list of checks that knows nothing of ours.
  if (Given.AsClangTidy &&
      !StringRef(Given.Overrides.Checks.value_or("")).contains("gpu-"))
    Result.Checks = keepGpuChecksOn(Result.Checks.value_or(""));
  for (const std::optional<std::string> &Filter :
       {Result.HeaderFilterRegex, Result.ExcludeHeaderFilterRegex})
    if (std::string Why;
        Filter && !Filter->empty() && !Regex(*Filter).isValid(Why))
      return createStringError("invalid header filter '" + *Filter +
                               "': " + Why);
  if (Error Invalid = validate(Result))
    return Invalid;
  return Result;
}

} // namespace gputidy
