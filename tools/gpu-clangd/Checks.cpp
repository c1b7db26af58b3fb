// Has clangd run the checks with no configuration.

#include "CheckOptions.h"
#include "Hooks.h"

using namespace llvm;
using clang::tidy::ClangTidyOptions;

namespace gputidy {

using TidyProvider = function_ref<void(ClangTidyOptions &, StringRef)>;

ClangTidyOptions clangdOptions(TidyProvider Provider, StringRef File)
    ORIGINAL(TIDY_OPTIONS);
ClangTidyOptions ourOptions(TidyProvider Provider, StringRef File)
    REPLACEMENT(TIDY_OPTIONS);

ClangTidyOptions ourOptions(TidyProvider Provider, StringRef File) {
  ClangTidyOptions Options = clangdOptions(Provider, File);
  // There is no provider under --clang-tidy=false.
  if (Provider)
    Options.Checks = keepGpuChecksOn(Options.Checks.value_or(""));
  return Options;
}

std::optional<bool> clangdIsFast(StringRef Check) ORIGINAL(IS_FAST);
std::optional<bool> ourIsFast(StringRef Check) REPLACEMENT(IS_FAST);

/// clangd skips a check whose speed it does not know.
std::optional<bool> ourIsFast(StringRef Check) {
  return Check.starts_with("gpu-") ? true : clangdIsFast(Check);
}

} // namespace gputidy
