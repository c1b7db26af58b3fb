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
  /// Source has been lowered with Sources.
  void check(ir::Program &Source, Choice &On,
             const clang::SourceManager &Sources);
  /// What it has collected, and Errors, for readResult. If Failed and there is
  /// no error, it adds one.
  std::string results(std::vector<Diagnostic> Errors, bool Failed = false);

  clang::tidy::ClangTidyContext Context;
  clang::tidy::ClangTidyDiagnosticConsumer Consumer{Context};
  clang::DiagnosticOptions Defaults;
  clang::DiagnosticsEngine Engine{clang::DiagnosticIDs::create(), Defaults,
                                  &Consumer, false};

private:
  void analyse(ir::Program &Source, Choice &On, const Locations &Places);
  void reload(ir::Program &Source, Choice &On,
              const clang::SourceManager &Sources);
  void survey(const Trace &Run, const Locations &Places);

  const Job *Work;
  FileResult Collected;
};

} // namespace gputidy

#endif
