#include "Lint.h"
#include "Model/Finding.h"
#include "Output/Fixes.h"
#include "Output/Gaps.h"
#include "Output/Sarif.h"
#include "Output/Text.h"
#include "Schedule.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gputidy {

Expected<std::string> readPage(StringRef Check, const Installation &Own) {
  const std::string Path = (Own.Pages + "/" + Check + ".md").str();
  const ErrorOr<std::unique_ptr<MemoryBuffer>> Page =
      MemoryBuffer::getFile(Path);
  if (!Page)
    return createFileError(Path, Page.getError());
  return (*Page)->getBuffer().str();
}

ExitStatus complain(Error Failure) {
  logAllUnhandledErrors(std::move(Failure), errs(), "gpu-tidy: error: ");
  return NotAnalysed;
}

namespace {

class Linter {
public:
  Linter(const CommandLine &Given, const Installation &Own)
      : Given(Given), Own(Own) {}

  std::vector<Job> plan(ArrayRef<Input> Inputs);
  void analyse(ArrayRef<Job> Jobs, Cache &Store);
  ExitStatus finish();
  bool hasFailed() const { return !Failed.empty(); }

private:
  void absorb(const Job &Work, std::vector<Diagnostic> Found);
  void fail(StringRef File, const Twine &What, const Twine &Why);
  bool usesColor(const raw_ostream &Out) const {
    return Given.UseColor.value_or(Out.has_colors());
  }

  const CommandLine &Given;
  const Installation &Own;
  Report All;
  std::vector<std::string> Failures;
  StringSet<> Files;
  StringSet<> Failed;
};

} // namespace

void Linter::fail(StringRef File, const Twine &What, const Twine &Why) {
  if (!Failed.insert(File).second)
    return;
  Failures.push_back(("'" + shownPath(File) + "' " + What + ": " + Why).str());
  complain(createStringError(Failures.back()));
}

std::vector<Job> Linter::plan(ArrayRef<Input> Inputs) {
  std::vector<Job> Jobs;
  StringSet<> Planned;
  for (const Input &File : Inputs) {
    Files.insert(File.File);
    Expected<Job> Work = prepare(File, Given, Own);
    if (!Work)
      fail(File.File, "is not analysed", toString(Work.takeError()));
    else if (Planned.insert(Pass{&*Work}.key()).second)
      Jobs.push_back(std::move(*Work));
  }
  return Jobs;
}

void Linter::absorb(const Job &Work, std::vector<Diagnostic> Found) {
  const Gaps Missed = takeGaps(Found);
  if (Given.Verbose)
    printText(Missed.Errors, errs(), usesColor(errs()));
  if (!Missed.Errors.empty())
    fail(Work.File,
         Missed.isTotal() ? "is not analysed" : "is analysed only in part",
         Missed.describe());
  for (Diagnostic &Next : Found) {
    if (!Missed.Errors.empty() && Given.Fix && !Given.FixErrors)
      Next.Message.Fix.clear();
    All.add(Next);
  }
}

void Linter::analyse(ArrayRef<Job> Jobs, Cache &Store) {
  const bool ShowsProgress = !Given.Quiet && errs().is_displayed();
  constexpr StringLiteral ClearLine = "\r\033[K";
  size_t Done = 0;
  std::vector<Outcome> Results =
      runAll(Jobs, Store, Given.Allowed, [&](const Job &Work) {
        if (ShowsProgress)
          errs() << ClearLine << ++Done << '/' << Jobs.size() << ' '
                 << sys::path::filename(Work.File);
      });
  if (ShowsProgress)
    errs() << ClearLine;
  for (const auto [Work, Result] : zip(Jobs, Results)) {
    if (Given.Verbose)
      errs() << "gpu-tidy: '" << shownPath(Work.File)
             << (Result.IsCached ? "' is unchanged\n" : "' is parsed\n");
    absorb(Work, std::move(Result.Found));
  }
}

ExitStatus Linter::finish() {
  const std::vector<Diagnostic> Findings = All.findings();
  auto Page = [&](StringRef Check) {
    Expected<std::string> Text = readPage(Check, Own);
    return expectedToStdOptional(std::move(Text)).value_or("");
  };
  if (Given.Output == Format::Sarif)
    printSarif({GPU_TIDY_VERSION, Findings, Failures, Page}, outs());
  else
    printText(Findings, outs(), usesColor(outs()));
  printText(All.remarks(), errs(), usesColor(errs()));

  ExitStatus Status = Findings.empty() || Given.ExitZero ? Clean : HasFindings;
  if (!Given.ExportFixes.empty())
    if (Error Failure = exportFixes(
            Findings, Files.size() == 1 ? Files.begin()->first() : "",
            Given.ExportFixes))
      Status = complain(std::move(Failure));
  unsigned Fixed = 0;
  if (Given.Fix)
    if (Error Failure = applyFixes(Findings, Fixed))
      Status = complain(std::move(Failure));
  if (!Given.Quiet)
    errs() << "gpu-tidy: " << counted(Findings.size(), "finding") << " in "
           << counted(Files.size(), "file")
           << (Given.Fix ? ", " + grouped(Fixed) + " fixed" : "")
           << (Failed.empty() ? ""
                              : "; " + counted(Failed.size(), "file") +
                                    " not analysed in full")
           << '\n';
  return Failed.empty() ? Status : NotAnalysed;
}

/// The usual folder is no more than an offer: a run goes on without it.
static Expected<Cache> openCache(const CommandLine &Given,
                                 const Installation &Own) {
  if (Given.UsesCache && !Given.CacheFolder.empty())
    return Cache::open(Given.CacheFolder, Given.CacheBytes, Own.Program);
  SmallString<128> Usual;
  if (!Given.UsesCache || !sys::path::cache_directory(Usual))
    return Cache();
  return expectedToStdOptional(Cache::open((Usual + "/gpu-tidy").str(),
                                           Given.CacheBytes, Own.Program))
      .value_or(Cache());
}

static Error exportCommands(ArrayRef<Job> Jobs, StringRef Path) {
  json::Array Entries;
  for (const Job &Work : Jobs) {
    json::Array Words(Pass{&Work}.arguments(/*WithProjectPaths=*/true));
    Words.push_back(Work.File);
    Entries.push_back(
        json::Object{{"directory", sys::path::parent_path(Work.File)},
                     {"file", Work.File},
                     {"arguments", std::move(Words)}});
  }
  return writeToOutput(Path, [&](raw_ostream &Out) {
    json::OStream(Out, 2).value(std::move(Entries));
    return Error::success();
  });
}

ExitStatus lint(const CommandLine &Given, const Installation &Own) {
  Expected<std::vector<Input>> Inputs = findInputs(Given);
  if (!Inputs)
    return complain(Inputs.takeError());
  Linter Run(Given, Own);
  const std::vector<Job> Jobs = Run.plan(*Inputs);
  if (!Given.ExportCommands.empty()) {
    Error Failure = exportCommands(Jobs, Given.ExportCommands);
    return Failure           ? complain(std::move(Failure))
           : Run.hasFailed() ? NotAnalysed
                             : Clean;
  }
  Expected<Cache> Store = openCache(Given, Own);
  if (!Store)
    return complain(Store.takeError());
  Run.analyse(Jobs, *Store);
  return Run.finish();
}

} // namespace gputidy
