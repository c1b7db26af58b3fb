#include "Lint.h"
#include "Model/Finding.h"
#include "Output/Fixes.h"
#include "Output/Sarif.h"
#include "Output/Text.h"
#include "Workers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gputidy {

// Later errors in a file mostly follow from the first ones.
constexpr size_t MaxErrorsShown = 3;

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
  void analyse(ArrayRef<Job> Jobs);
  ExitStatus finish();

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
    else if (Planned
                 .insert(File.File + '\n' + File.Directory + '\n' +
                         join(Work->Command.Arguments, "\n"))
                 .second)
      Jobs.push_back(std::move(*Work));
  }
  return Jobs;
}

void Linter::absorb(const Job &Work, std::vector<Diagnostic> Found) {
  const auto Errors =
      stable_partition(Found.begin(), Found.end(), [](const Diagnostic &Next) {
        return Next.DiagnosticName != FailureName;
      });
  const size_t Count = Found.end() - Errors;
  if (Count == 1 && Errors->Message.FilePath.empty()) {
    fail(Work.File, "is not analysed", Errors->Message.Message);
  } else if (Count > 0 && !Failed.contains(Work.File)) {
    // Clang sorts by place, but a missing header is the likely cause of the
    // rest.
    std::stable_partition(Errors, Found.end(), [](const Diagnostic &Next) {
      return StringRef(Next.Message.Message).contains("file not found");
    });
    for (Diagnostic &Next : make_range(Errors, Found.end()))
      Next.Notes.clear();
    printText(ArrayRef(&*Errors, std::min(Count, MaxErrorsShown)), errs(),
              usesColor(errs()));
    fail(Work.File, "is analysed only in part",
         "it does not parse, so functions with errors in them are left out");
  }
  for (Diagnostic &Next : make_range(Found.begin(), Errors)) {
    if (Count > 0 && Given.Fix && !Given.FixErrors)
      Next.Message.Fix.clear();
    All.add(Next);
  }
}

void Linter::analyse(ArrayRef<Job> Jobs) {
  const bool ShowsProgress = !Given.Quiet && errs().is_displayed();
  constexpr StringLiteral ClearLine = "\r\033[K";
  size_t Done = 0;
  std::vector<std::vector<Diagnostic>> Results =
      runAll(Jobs, Given, [&](const Job &Work) {
        if (ShowsProgress)
          errs() << ClearLine << ++Done << '/' << Jobs.size() << ' '
                 << sys::path::filename(Work.File);
      });
  if (ShowsProgress)
    errs() << ClearLine;
  for (const auto [Work, Found] : zip(Jobs, Results))
    absorb(Work, std::move(Found));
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

ExitStatus lint(const CommandLine &Given, const Installation &Own) {
  Expected<std::vector<Input>> Inputs = findInputs(Given);
  if (!Inputs)
    return complain(Inputs.takeError());
  Linter Run(Given, Own);
  Run.analyse(Run.plan(*Inputs));
  return Run.finish();
}

} // namespace gputidy
