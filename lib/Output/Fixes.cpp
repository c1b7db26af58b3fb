#include "Output/Fixes.h"
#include "Command/Paths.h"
#include "clang/Format/Format.h"
#include "clang/Tooling/DiagnosticsYaml.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using clang::tooling::Replacements;

namespace gputidy {

/// The edits, and those that tidy up after them.
static Expected<Replacements> finished(StringRef Path, StringRef Code,
                                       const Replacements &Edits,
                                       StringRef StyleName) {
  Expected<clang::format::FormatStyle> Style =
      clang::format::getStyle(StyleName, Path, "none");
  if (!Style)
    return Style.takeError();
  Expected<Replacements> Cleaned =
      cleanupAroundReplacements(Code, Edits, *Style);
  if (!Cleaned)
    return Cleaned;
  return formatReplacements(Code, *Cleaned, *Style);
}

static Error rewrite(StringRef Path, const Replacements &Wanted,
                     StringRef Style) {
  const ErrorOr<std::unique_ptr<MemoryBuffer>> Old =
      MemoryBuffer::getFile(Path);
  const ErrorOr<sys::fs::perms> Mode = sys::fs::getPermissions(Path);
  if (!Old || !Mode)
    return errorCodeToError(Old ? Mode.getError() : Old.getError());
  Expected<Replacements> Edits =
      finished(Path, (*Old)->getBuffer(), Wanted, Style);
  if (!Edits)
    return Edits.takeError();
  Expected<std::string> New = applyAllReplacements((*Old)->getBuffer(), *Edits);
  if (!New)
    return New.takeError();
  // This writes a new file beside the old one, and then renames it.
  if (Error Failure = writeToOutput(Path, [&](raw_ostream &Out) {
        Out << *New;
        return Error::success();
      }))
    return Failure;
  return errorCodeToError(sys::fs::setPermissions(Path, *Mode));
}

/// Adds all edits of a finding, unless one overlaps an earlier finding's.
static bool merge(const Diagnostic &Finding, StringMap<Replacements> &Into) {
  StringMap<Replacements> Merged;
  for (const auto &[Path, Edits] : Finding.Message.Fix) {
    // A link stays a link, and the file behind it is changed once.
    const std::string Real = realPath(Path);
    Replacements &All = Merged[Real] = Into.lookup(Real);
    for (const clang::tooling::Replacement &Given : Edits) {
      const clang::tooling::Replacement Edit(Real, Given.getOffset(),
                                             Given.getLength(),
                                             Given.getReplacementText());
      if (!is_contained(All, Edit) && errorToBool(All.add(Edit)))
        return false;
    }
  }
  for (auto &[Path, Edits] : Merged)
    Into[Path] = std::move(Edits);
  return !Merged.empty();
}

Error applyFixes(ArrayRef<Diagnostic> Findings, StringRef Style,
                 unsigned &Applied) {
  StringMap<Replacements> ByFile;
  StringMap<unsigned> Mended;
  for (const Diagnostic &Finding : Findings)
    if (merge(Finding, ByFile))
      ++Mended[realPath(Finding.Message.Fix.begin()->first())];
  Error Failures = Error::success();
  for (const auto &[Path, Edits] : ByFile) {
    if (Error Failure = rewrite(Path, Edits, Style))
      Failures = joinErrors(std::move(Failures),
                            createStringError("cannot fix '" + Path + "': " +
                                              toString(std::move(Failure))));
    else
      Applied += Mended.lookup(Path);
  }
  return Failures;
}

Error exportFixes(ArrayRef<Diagnostic> Findings, StringRef MainFile,
                  StringRef Path) {
  clang::tooling::TranslationUnitDiagnostics Document = {MainFile.str(),
                                                         Findings.vec()};
  return writeToOutput(Path, [&](raw_ostream &Out) {
    yaml::Output Yaml(Out);
    Yaml << Document;
    return Error::success();
  });
}

} // namespace gputidy
