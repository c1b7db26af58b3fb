// Runs the checks on one file's Program, and collects the results.
//
// Findings go through clang-tidy's context, which applies NOLINT, the filters
// and WarningsAsErrors to any text.

#ifndef GPUTIDY_DRIVER_SESSION_H
#define GPUTIDY_DRIVER_SESSION_H

#include "Job.h"
#include "Reporting.h"

namespace gputidy {

class Session {
public:
  /// With no Work, it only collects errors.
  explicit Session(const Job *Work);

  /// For code that Clang does not parse.
  void useSources(clang::SourceManager &Sources);
  /// The checks that are on, for a file that is built so.
  Choice choose(const Build &Command) const;
  /// Analyses a Program that has been lowered with Sources, or saves it.
  void check(ir::Program &Source, Choice &On,
             const clang::SourceManager &Sources);

  /// Which Locations a step is for.
  using Filter = llvm::function_ref<bool(Location)>;
  /// Runs the checks, and collects their findings.
  void report(const Trace &Run, const Settings &Options, Choice &On,
              const Locations &Places, Filter IsWanted);
  /// Collects what the run has left out, what it has judged, and the dump.
  void survey(ir::Program &Source, const Trace &Run, const Locations &Places,
              Filter IsCounted);
  /// What it has collected, and Errors, for readResult. If Failed and there is
  /// no error, it adds one.
  std::string results(std::vector<Diagnostic> Errors, bool Failed = false);

  clang::tidy::ClangTidyContext Context;
  clang::tidy::ClangTidyDiagnosticConsumer Consumer{Context};
  clang::DiagnosticOptions Defaults;
  clang::DiagnosticsEngine Engine{clang::DiagnosticIDs::create(), Defaults,
                                  &Consumer, false};

private:
  const Job *Work;
  FileResult Collected;
};

} // namespace gputidy

#endif
