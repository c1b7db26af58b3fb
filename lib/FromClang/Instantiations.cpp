#include "FromClang/Instantiations.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace gputidy {

// No instantiation is longer than this.
constexpr unsigned MaxTokens = 200;

static bool isWord(const Token &Raw, llvm::StringRef Word) {
  return Raw.is(tok::raw_identifier) && Raw.getRawIdentifier() == Word;
}

static bool endsDeclaration(const Token &Raw) {
  return Raw.isOneOf(tok::semi, tok::l_brace, tok::r_brace, tok::hash,
                     tok::eof);
}

/// The name after the keyword `template`: the last one before the parameters
/// that is not a template argument. Empty if a template is declared there.
static llvm::StringRef instantiatedName(SourceLocation Keyword,
                                        const ASTContext &Context) {
  llvm::StringRef Name;
  int Depth = 0;
  SourceLocation At = Keyword;
  for (unsigned Count = 0; Count < MaxTokens; ++Count) {
    const std::optional<Token> Next = Lexer::findNextToken(
        At, Context.getSourceManager(), Context.getLangOpts());
    if (!Next || endsDeclaration(*Next) ||
        (Count == 0 && Next->is(tok::less)) ||
        // `__launch_bounds__(256)` has no parameters.
        (Depth == 0 && Next->is(tok::l_paren) && !Name.ends_with("__")))
      break;
    Depth += Next->isOneOf(tok::less, tok::l_paren)      ? 1
             : Next->isOneOf(tok::greater, tok::r_paren) ? -1
             : Next->is(tok::greatergreater)             ? -2
                                                         : 0;
    if (Depth == 0 && Next->is(tok::raw_identifier))
      Name = Next->getRawIdentifier();
    At = Next->getLocation();
  }
  return Name;
}

static llvm::StringRef instantiationAround(SourceLocation Spelled,
                                           const ASTContext &Context) {
  const SourceManager &SM = Context.getSourceManager();
  Token Word;
  if (Lexer::getRawToken(Spelled, Word, SM, Context.getLangOpts()))
    return "";
  for (unsigned Count = 0; Count < MaxTokens; ++Count) {
    const std::optional<Token> Before = Lexer::findPreviousToken(
        Word.getLocation(), SM, Context.getLangOpts(), false);
    if (isWord(Word, "template") &&
        !(Before &&
          (isWord(*Before, "extern") ||
           Before->isOneOf(tok::period, tok::arrow, tok::coloncolon))))
      return instantiatedName(Word.getLocation(), Context);
    if (!Before || endsDeclaration(*Before))
      break;
    Word = *Before;
  }
  return "";
}

llvm::StringRef failedInstantiation(SourceLocation Error,
                                    const ASTContext &Context) {
  const SourceManager &SM = Context.getSourceManager();
  // A macro may hold the keyword, and its argument the error.
  for (SourceLocation At = Error;;
       At = SM.getImmediateExpansionRange(At).getBegin()) {
    const llvm::StringRef Name =
        instantiationAround(SM.getSpellingLoc(At), Context);
    if (!Name.empty() || At.isFileID())
      return Name;
  }
}

} // namespace gputidy
