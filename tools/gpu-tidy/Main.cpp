// The program gpu-tidy.

#include "CheckOptions.h"
#include "Checks.h"
#include "Command/Toolkit.h"
#include "Configuration.h"
#include "Inputs.h"
#include "Lint.h"
#include "clang-tidy/ClangTidy.h"

using namespace llvm;

namespace gputidy {

static ExitStatus explain(StringRef Name, const Installation &Own) {
  const std::string Full =
      (Name.starts_with("gpu-") ? "" : "gpu-") + Name.str();
  if (none_of(allChecks(),
              [&](const Check &Known) { return Known.Name == Full; }))
    return complain(createStringError("unknown check '" + Name +
                                      "'; --list-checks shows the names"));
  Expected<std::string> Page = readPage(Full, Own);
  if (!Page)
    return complain(Page.takeError());
  outs() << *Page;
  return Clean;
}

static ExitStatus showConfiguration(const CommandLine &Given) {
  Expected<clang::tidy::ClangTidyOptions> Options = configurationFor(
      realPath(Given.Paths.empty() ? "file" : Given.Paths[0]), Given);
  if (!Options)
    return complain(Options.takeError());
  if (Given.DumpConfig) {
    Options->CheckOptions =
        clang::tidy::getCheckOptions(*Options, false, false);
    clang::tidy::filterCheckOptions(
        *Options, clang::tidy::getCheckNames(*Options, false, false));
    outs() << clang::tidy::configurationAsText(*Options);
    return Clean;
  }
  outs() << "Enabled checks:\n";
  for (const std::string &Name :
       clang::tidy::getCheckNames(*Options, false, false))
    outs() << "    " << Name << '\n';
  return Clean;
}

static ExitStatus run(const CommandLine &Given, Installation Own) {
  if (Error Invalid = validate(Given.Overrides))
    return complain(std::move(Invalid));
  Own.CudaPath = Given.CudaPath;
  if (!Own.CudaPath.empty() && Own.CudaPath != BuiltinToolkit) {
    Own.CudaPath = realPath(Own.CudaPath);
    if (!toolkitAt(Own.CudaPath))
      return complain(createStringError("--cuda-path: '" + Given.CudaPath +
                                        "' holds no CUDA toolkit's headers"));
  }
  if (Given.Explain)
    return explain(*Given.Explain, Own);
  if (Given.ListChecks || Given.DumpConfig)
    return showConfiguration(Given);
  return lint(Given, Own);
}

static ExitStatus runProgram(ArrayRef<const char *> Words) {
  Expected<CommandLine> Given = parseCommandLine(Words);
  if (!Given)
    return complain(Given.takeError());
  const ExitStatus Status = run(*Given, Installation::ofProgram(Words[0]));
  // clang-tidy has one status for all that goes wrong.
  return Given->AsClangTidy ? std::min(Status, HasFindings) : Status;
}

} // namespace gputidy

int main(int Count, const char **Words) {
  return gputidy::runProgram({Words, static_cast<size_t>(Count)});
}
