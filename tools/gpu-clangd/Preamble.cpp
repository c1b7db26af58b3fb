#include "Preamble.h"
#include "Hooks.h"
#include "clang/Frontend/PrecompiledPreamble.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace gputidy {

PreambleBounds clangBounds(const LangOptions &Language,
                           const llvm::MemoryBufferRef &File, unsigned MaxLines)
    ORIGINAL(PREAMBLE_BOUNDS);
PreambleBounds ourBounds(const LangOptions &Language,
                         const llvm::MemoryBufferRef &File, unsigned MaxLines)
    REPLACEMENT(PREAMBLE_BOUNDS);

PreambleBounds ourBounds(const LangOptions &Language,
                         const llvm::MemoryBufferRef &File, unsigned MaxLines) {
  static const llvm::Regex Directive("^[ \t]*#[ \t]*pragma[ \t]+acc[ \t]",
                                     llvm::Regex::Newline);
  const PreambleBounds Usual = clangBounds(Language, File, MaxLines);
  const StringRef Text = File.getBuffer().take_front(Usual.Size);
  SmallVector<StringRef, 1> Found;
  if (!Language.OpenACC || !Directive.match(Text, &Found))
    return Usual;
  const std::string Before(Text.begin(), Found[0].begin());
  const unsigned Size = clangBounds(Language, {Before, ""}, MaxLines).Size;
  return {Size, /*PreambleEndsAtStartOfLine=*/true};
}

void resumeAfterPreamble(Preprocessor &PP) {
  if (PP.TUKind == TU_Prefix ||
      PP.getPreprocessorOpts().PrecompiledPreambleBytes.first == 0)
    return;
  const SourceManager &SM = PP.getSourceManager();
  const PreambleBounds Ours =
      ourBounds(PP.getLangOpts(), SM.getBufferOrFake(SM.getMainFileID()), 0);
  PP.setSkipMainFilePreamble(Ours.Size, Ours.PreambleEndsAtStartOfLine);
}

} // namespace gputidy
