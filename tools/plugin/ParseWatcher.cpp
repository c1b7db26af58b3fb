#include "ParseWatcher.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace gputidy {
namespace {

/// Stands between the compiler and the host's consumer of diagnostics.
class ErrorWatcher : public DiagnosticConsumer {
public:
  ErrorWatcher(DiagnosticsEngine &Engine, std::shared_ptr<ParseRecord> Record)
      : Target(*Engine.getClient()), Owned(Engine.takeClient()),
        Record(std::move(Record)) {}

  void BeginSourceFile(const LangOptions &Language,
                       const Preprocessor *PP) override {
    Target.BeginSourceFile(Language, PP);
  }
  void EndSourceFile() override { Target.EndSourceFile(); }
  void finish() override { Target.finish(); }

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (Level != DiagnosticsEngine::Note)
      Withholding = Info.getID() == diag::err_cuda_vla;
    if (Withholding)
      return;
    if (Level >= DiagnosticsEngine::Error && Info.getLocation().isValid())
      Record->Errors.push_back(Info.getLocation());
    Target.HandleDiagnostic(Level, Info);
    NumErrors = Target.getNumErrors();
    NumWarnings = Target.getNumWarnings();
  }

private:
  DiagnosticConsumer &Target;
  std::unique_ptr<DiagnosticConsumer> Owned;
  std::shared_ptr<ParseRecord> Record;

  bool Withholding = false;
};

class DirectiveWatcher : public PPCallbacks {
public:
  DirectiveWatcher(const Preprocessor &PP, std::shared_ptr<ParseRecord> Record)
      : PP(PP), Record(std::move(Record)) {}

  void PragmaDirective(SourceLocation Loc,
                       PragmaIntroducerKind Introducer) override {
    const SourceManager &SM = PP.getSourceManager();
    if (Record->DroppedDirective.isValid() || Introducer != PIK_HashPragma ||
        SM.isInSystemHeader(Loc))
      return;
    const std::optional<Token> Pragma =
        Lexer::findNextToken(Loc, SM, PP.getLangOpts());
    const std::optional<Token> Name =
        Pragma
            ? Lexer::findNextToken(Pragma->getLocation(), SM, PP.getLangOpts())
            : std::nullopt;
    if (Name && Name->is(tok::raw_identifier) &&
        Name->getRawIdentifier() == "acc")
      Record->DroppedDirective = Loc;
  }

private:
  const Preprocessor &PP;
  std::shared_ptr<ParseRecord> Record;
};

} // namespace

std::shared_ptr<const ParseRecord> watchParse(Preprocessor &PP) {
  auto Record = std::make_shared<ParseRecord>();
  for (const auto &[Definition, IsUndefined] : PP.getPreprocessorOpts().Macros)
    if (!IsUndefined)
      Record->Command.define(Definition);
  DiagnosticsEngine &Engine = PP.getDiagnostics();
  Engine.setClient(new ErrorWatcher(Engine, Record));
  if (!PP.getLangOpts().OpenACC && Record->Command.AccOffload)
    PP.addPPCallbacks(std::make_unique<DirectiveWatcher>(PP, Record));
  return Record;
}

} // namespace gputidy
