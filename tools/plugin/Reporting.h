// Hands the results of the checks to clang-tidy.

#ifndef GPUTIDY_PLUGIN_REPORTING_H
#define GPUTIDY_PLUGIN_REPORTING_H

#include "CheckOptions.h"
#include "Checks.h"
#include "FromClang/Locations.h"
#include "FromClang/Lowering.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"

namespace gputidy {

/// The checks that are on for one file, and the options that they share.
struct Choice {
  void add(const Check &Which, const OptionMap &Given);

  Settings Options;
  std::vector<Selection> Selected;
};

void show(const Selection &Of, clang::tidy::ClangTidyContext &Context,
          const Locations &Places);

/// A host may set this to analyse each Program itself, and to show what it
/// finds.
inline std::function<void(ir::Program &, Choice &,
                          const clang::SourceManager &)>
    TakeProgram;
inline Purpose LowerFor = Purpose::Findings;

/// Names the functions that were not analysed in full, in remarks of one check.
void showGaps(const Trace &Run, clang::tidy::ClangTidyContext &Context,
              llvm::StringRef Check, const Locations &Places);

} // namespace gputidy

#endif
