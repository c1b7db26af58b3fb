#include "ParseWatcher.h"
#include "Parse/ErrorFilter.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace gputidy {
namespace {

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
  Record->Command = Build::fromMacros(PP.getPreprocessorOpts().Macros);
  filterErrors(PP.getDiagnostics(), [Record](const Diagnostic &Error) {
    if (Error.getID() == diag::err_cuda_vla)
      return false;
    if (Error.getLocation().isValid())
      Record->Errors.push_back(Error.getLocation());
    return true;
  });
  if (!PP.getLangOpts().OpenACC && Record->Command.AccOffload)
    PP.addPPCallbacks(std::make_unique<DirectiveWatcher>(PP, Record));
  return Record;
}

} // namespace gputidy
