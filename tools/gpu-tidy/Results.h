// What a run has found, and the ways in which it hands that over.

#ifndef GPUTIDY_DRIVER_RESULTS_H
#define GPUTIDY_DRIVER_RESULTS_H

#include "Job.h"
#include "Output/Baseline.h"
#include "Output/Changes.h"
#include "Output/Text.h"

namespace gputidy {

enum ExitStatus : uint8_t { Clean, HasFindings, NotAnalysed };

/// Prints the error.
ExitStatus complain(llvm::Error Failure);

llvm::Expected<std::string> readPage(llvm::StringRef Check,
                                     const Installation &Own);

class Results {
public:
  Results(const CommandLine &Given, const Installation &Own)
      : Given(Given), Own(Own) {}

  /// Reads the baseline and the changes, so that a slip shows before the wait.
  llvm::Error prepare();
  void count(llvm::StringRef File) { Files.insert(File); }
  void fail(llvm::StringRef File, const llvm::Twine &What,
            const llvm::Twine &Why);
  void absorb(const Job &Work, std::vector<Diagnostic> Found);
  bool hasFailed() const { return !Failed.empty(); }
  ExitStatus deliver();

private:
  TextStyle styleFor(const llvm::raw_ostream &Out) const;
  /// Returns what the summary says of those that it takes out.
  std::string narrow(std::vector<Diagnostic> &Findings) const;
  void print(llvm::ArrayRef<Diagnostic> Findings) const;
  ExitStatus statusFor(llvm::ArrayRef<Diagnostic> Findings) const;

  const CommandLine &Given;
  const Installation &Own;
  std::optional<Baseline> Accepted;
  std::optional<Changes> Changed;
  Report All;
  std::string FormatStyle;
  std::vector<std::string> Failures;
  llvm::StringSet<> Files;
  llvm::StringSet<> Failed;
};

} // namespace gputidy

#endif
