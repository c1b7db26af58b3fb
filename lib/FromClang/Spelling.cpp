#include "FromClang/Spelling.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace gputidy {

CharSourceRange writtenRange(SourceRange Range, const ASTContext &Context) {
  return Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Range),
                                  Context.getSourceManager(),
                                  Context.getLangOpts());
}

std::string spell(const Expr &E, const ASTContext &Context) {
  std::string Text =
      Lexer::getSourceText(writtenRange(E.getSourceRange(), Context),
                           Context.getSourceManager(), Context.getLangOpts())
          .str();
  // Comments and line breaks do not belong in a message.
  if (Text.empty() || Text.find_first_of("\n/") != std::string::npos) {
    Text.clear();
    llvm::raw_string_ostream Stream(Text);
    E.printPretty(Stream, nullptr, Context.getPrintingPolicy());
  }
  return Text;
}

} // namespace gputidy
