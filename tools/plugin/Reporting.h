// Hands the results of the checks to clang-tidy.

#ifndef GPUTIDY_PLUGIN_REPORTING_H
#define GPUTIDY_PLUGIN_REPORTING_H

#include "CheckOptions.h"
#include "Checks.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"

namespace gputidy {

/// The checks that are on for one file, and the options that they share.
struct Choice {
  void add(const Check &Which, const OptionMap &Given);

  Settings Options;
  std::vector<Selection> Selected;
};

void show(const Selection &Of, clang::tidy::ClangTidyContext &Context,
          const clang::SourceManager &SM);

/// A host may set this to get each finished trace, with its places. It then
/// reports the gaps itself.
inline std::function<void(const Trace &, const clang::SourceManager &)>
    TakeTrace;

/// Names the functions that were not analysed in full, in remarks of one check.
void showGaps(const Trace &Run, clang::tidy::ClangTidyContext &Context,
              llvm::StringRef Check);

} // namespace gputidy

#endif
