#include "Output/Text.h"
#include "Command/Paths.h"
#include "Output/Sources.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/TextDiagnostic.h"

using namespace clang;

namespace gputidy {

std::string shownPath(StringRef Path) {
  return pathFrom(realPath("."), Path).str();
}

namespace {

class Printer {
public:
  Printer(raw_ostream &Out, const TextStyle &Style) : Out(Out), Style(Style) {
    Options.ShowColors = Style.UsesColor;
    Out.enable_colors(Style.UsesColor);
  }

  void print(DiagnosticsEngine::Level Level,
             const tooling::DiagnosticMessage &Step, const Twine &Suffix);

private:
  SourceLocation locate(StringRef Path, unsigned Offset);
  CharSourceRange locate(StringRef Path, unsigned Offset, unsigned Length) {
    return CharSourceRange::getCharRange(locate(Path, Offset),
                                         locate(Path, Offset + Length));
  }

  raw_ostream &Out;
  const TextStyle &Style;
  const LangOptions Language;
  DiagnosticOptions Options;
  IgnoringDiagConsumer Silent;
  DiagnosticsEngine Engine{DiagnosticIDs::create(), Options, &Silent, false};
  FileManager Files{{}, Style.Files};
  SourceManager Sources{Engine, Files};
  llvm::StringMap<FileID> Opened;
};

} // namespace

SourceLocation Printer::locate(StringRef Path, unsigned Offset) {
  const auto [Entry, IsNew] = Opened.try_emplace(Path);
  if (IsNew)
    if (const OptionalFileEntryRef File = Files.getOptionalFileRef(
            Style.AsClangTidy ? Path.str() : shownPath(Path)))
      Entry->second = Sources.createFileID(*File, {}, SrcMgr::C_User);
  if (Entry->second.isInvalid() ||
      Offset > Sources.getFileIDSize(Entry->second))
    return {};
  return Sources.getComposedLoc(Entry->second, Offset);
}

void Printer::print(DiagnosticsEngine::Level Level,
                    const tooling::DiagnosticMessage &Step,
                    const Twine &Suffix) {
  SmallVector<CharSourceRange> Ranges;
  for (const tooling::FileByteRange &Range : Step.Ranges)
    Ranges.push_back(locate(Range.FilePath, Range.FileOffset, Range.Length));
  SmallVector<FixItHint> Hints;
  for (const auto &[Path, Edits] : Step.Fix)
    for (const tooling::Replacement &Edit : Edits)
      Hints.push_back(FixItHint::CreateReplacement(
          locate(Path, Edit.getOffset(), Edit.getLength()),
          Edit.getReplacementText()));
  const SourceLocation Loc = locate(Step.FilePath, Step.FileOffset);
  if (Loc.isInvalid())
    Out << "gpu-tidy: ";
  TextDiagnostic(Out, Language, Options)
      .emitDiagnostic(Loc.isValid() ? FullSourceLoc(Loc, Sources)
                                    : FullSourceLoc(),
                      Level, (Step.Message + Suffix).str(), Ranges, Hints);
}

std::string shownPlace(const tooling::DiagnosticMessage &Step) {
  return gputidy::Sources().placeOf(Step.FilePath, Step.FileOffset);
}

void printText(ArrayRef<Diagnostic> Diagnostics, raw_ostream &Out,
               const TextStyle &Style) {
  Printer Text(Out, Style);
  for (const Diagnostic &Next : Diagnostics) {
    const bool IsError = Next.DiagLevel == Diagnostic::Error;
    if (Next.DiagLevel == Diagnostic::Remark)
      Text.print(DiagnosticsEngine::Remark, Next.Message, "");
    else if (isFailure(Next))
      Text.print(DiagnosticsEngine::Error, Next.Message,
                 Style.AsClangTidy ? " [" + FailureName.str() + "]" : "");
    else
      Text.print(IsError ? DiagnosticsEngine::Error
                         : DiagnosticsEngine::Warning,
                 Next.Message,
                 " [" + Next.DiagnosticName +
                     (IsError ? ",-warnings-as-errors]" : "]"));
    for (const tooling::DiagnosticMessage &Note : Next.Notes)
      Text.print(DiagnosticsEngine::Note, Note, "");
  }
  Out.flush();
}

} // namespace gputidy
