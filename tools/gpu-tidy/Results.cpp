#include "Results.h"
#include "Model/Finding.h"
#include "Output/Annotations.h"
#include "Output/Fixes.h"
#include "Output/Gaps.h"
#include "Output/Sarif.h"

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

Error Results::prepare() {
  if (Given.BaselineFile)
    if (Error Failure = Baseline::read(*Given.BaselineFile).moveInto(Accepted))
      return Failure;
  return Given.Revision ? Changes::since(*Given.Revision).moveInto(Changed)
                        : Error::success();
}

TextStyle Results::styleFor(const raw_ostream &Out) const {
  return {Given.UseColor.value_or(Out.has_colors()), Given.AsClangTidy,
          Given.Overlay};
}

void Results::fail(StringRef File, const Twine &What, const Twine &Why) {
  if (!Failed.insert(File).second)
    return;
  Failures.push_back(("'" + shownPath(File) + "' " + What + ": " + Why).str());
  complain(createStringError(Failures.back()));
}

void Results::absorb(const Job &Work, std::vector<Diagnostic> Found) {
  FormatStyle = Work.Options.FormatStyle.value_or("none");
  const Gaps Missed = takeGaps(Found);
  if (Given.AsClangTidy)
    append_range(Found, Missed.Errors);
  else if (Given.Verbose)
    printText(Missed.Errors, errs(), styleFor(errs()));
  if (!Missed.Errors.empty())
    fail(Work.File,
         Missed.isTotal() ? "is not analysed" : "is analysed only in part",
         Missed.describe());
  for (Diagnostic &Next : Found) {
    if (const auto *Fix = selectFirstFix(Next); Fix && Given.FixNotes)
      Next.Message.Fix = StringMap(*Fix);
    if (!Missed.Errors.empty() && Given.Fix && !Given.FixErrors)
      Next.Message.Fix.clear();
    All.add(Next);
  }
}

std::string Results::narrow(std::vector<Diagnostic> &Findings) const {
  std::string Summary;
  size_t Before = Findings.size();
  auto Tell = [&](StringRef Where) {
    if (Before > Findings.size())
      Summary += "; " + grouped(Before - Findings.size()) + Where.str();
    Before = Findings.size();
  };
  if (Accepted)
    Accepted->removeFrom(Findings);
  Tell(" more in the baseline");
  if (Changed)
    Changed->narrow(Findings);
  Tell(" more in unchanged lines");
  return Summary;
}

void Results::print(ArrayRef<Diagnostic> Findings) const {
  auto Page = [&](StringRef Check) {
    return expectedToStdOptional(readPage(Check, Own)).value_or("");
  };
  switch (Given.Output) {
  case Format::Text:
    printText(Findings, outs(), styleFor(outs()));
    break;
  case Format::Sarif:
    printSarif({GPU_TIDY_VERSION, Findings, Failures, Page}, outs());
    break;
  case Format::GitHub:
    printForGitHub(Findings, Failures, outs());
    break;
  case Format::GitLab:
    printForGitLab(Findings, outs());
    break;
  }
  outs().flush();
  printText(All.remarks(), errs(), styleFor(errs()));
}

ExitStatus Results::statusFor(ArrayRef<Diagnostic> Findings) const {
  if (hasFailed())
    return NotAnalysed;
  auto Counts = [&](const Diagnostic &Next) {
    return !Given.AsClangTidy || Next.DiagLevel == Diagnostic::Error;
  };
  return !Given.ExitZero && any_of(Findings, Counts) ? HasFindings : Clean;
}

ExitStatus Results::deliver() {
  std::vector<Diagnostic> Findings = All.findings();
  std::string Summary;
  size_t Count = Findings.size();
  if (Given.NewBaselineFile) {
    if (Error Failure =
            Baseline::write(*Given.NewBaselineFile, Findings, Failed))
      return complain(std::move(Failure));
    Summary = ", written to '" + *Given.NewBaselineFile + "'";
    Findings.clear();
  } else {
    Summary = narrow(Findings);
    Count = count_if(Findings, [](const Diagnostic &Next) {
      return Next.DiagnosticName != FailureName;
    });
  }
  print(Findings);

  ExitStatus Status = statusFor(Findings);
  if (!Given.ExportFixes.empty())
    if (Error Failure = exportFixes(
            Findings, Files.size() == 1 ? Files.begin()->first() : "",
            Given.ExportFixes))
      Status = complain(std::move(Failure));
  if (unsigned Fixed = 0; Given.Fix) {
    if (Error Failure = applyFixes(Findings, FormatStyle, Fixed))
      Status = complain(std::move(Failure));
    Summary.insert(0, ", " + grouped(Fixed) + " fixed");
  }
  if (hasFailed())
    Summary += "; " + counted(Failed.size(), "file") + " not analysed in full";
  if (!Given.Quiet)
    errs() << "gpu-tidy: " << counted(Count, "finding") << " in "
           << counted(Files.size(), "file") << Summary << '\n';
  return Status;
}

} // namespace gputidy
