// What a run has found, and the ways in which it hands that over.

#ifndef GPUTIDY_DRIVER_RESULTS_H
#define GPUTIDY_DRIVER_RESULTS_H

#include "Exclusions.h"
#include "Job.h"
#include "Output/Baseline.h"
#include "Output/Changes.h"
#include "Output/CoverageReport.h"
#include "Output/Text.h"

namespace gputidy {

enum ExitStatus : uint8_t { Clean, HasFindings, NotAnalysed };

/// Prints the error.
ExitStatus complain(llvm::Error Failure);

llvm::Expected<std::string> readPage(llvm::StringRef Check,
                                     const Installation &Own);

class Results {
public:
  Results(const CommandLine &Given, const Installation &Own,
          Exclusions &Excluded)
      : Given(Given), Own(Own), Excluded(Excluded) {}

  /// Reads the baseline and the changes, so that a slip shows before the wait.
  llvm::Error prepare();
  void count(llvm::StringRef File, bool IsExcluded) {
    (IsExcluded ? ExcludedFiles : Files).insert(File);
  }
  /// Accounts for the GPU sources that the database lacks.
  void leaveOut(const Inputs &Listed);
  /// No baseline accepts this.
  void fail(FailedFile Failure);
  /// Fails files that have one cause, in one line.
  void refuse(llvm::ArrayRef<std::string> Files, llvm::StringRef Cause);
  void absorb(const Job &Work, FileResult Result);
  bool hasFailed() const { return !Failures.empty(); }
  ExitStatus deliver();

private:
  TextStyle styleFor(const llvm::raw_ostream &Out) const;
  /// These return what the summary says of what they take out.
  llvm::Expected<std::string> writeBaseline(std::vector<Diagnostic> &Findings);
  std::string narrow(std::vector<Diagnostic> &Findings) const;
  std::string reportGaps();
  void print(llvm::ArrayRef<Diagnostic> Findings) const;
  std::string describeOtherFindings(llvm::ArrayRef<Diagnostic> Findings) const;
  std::string describeUnanalysed() const;
  ExitStatus statusFor(llvm::ArrayRef<Diagnostic> Findings) const;

  const CommandLine &Given;
  const Installation &Own;
  Exclusions &Excluded;
  std::optional<Baseline> Accepted;
  std::optional<Changes> Changed;
  Report All;
  CoverageReport Coverage;
  std::vector<Gap> Gaps;
  std::vector<FailedFile> Failures;
  std::string FormatStyle;
  /// The option Checks of the last file.
  std::string Checks;
  /// What the summary says of the database's omissions.
  std::string LeftOut;
  llvm::StringSet<> Files;
  llvm::StringSet<> ExcludedFiles;
};

} // namespace gputidy

#endif
