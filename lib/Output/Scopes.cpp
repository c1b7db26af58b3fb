#include "Output/Scopes.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace gputidy {

/// These stand before a parenthesis in a function's head, but are not its name.
static bool isDecoration(StringRef Word) {
  return (Word.starts_with("__") && Word.ends_with("__")) ||
         llvm::is_contained({"alignas", "decltype", "__declspec"}, Word);
}

StringRef functionAround(StringRef Text, size_t Offset) {
  LangOptions Language;
  Language.CPlusPlus = Language.LineComment = true;
  Lexer Raw({}, Language, Text.begin(), Text.begin(), Text.end());
  StringRef Function;
  StringRef Before;
  unsigned Depth = 0;
  bool InDirective = false;
  Token Word;
  for (Raw.LexFromRawLexer(Word);
       Word.isNot(tok::eof) && Raw.getCurrentBufferOffset() <= Offset;
       Raw.LexFromRawLexer(Word)) {
    if (Word.isAtStartOfLine())
      InDirective = Word.is(tok::hash);
    if (InDirective)
      continue;
    if (Word.is(tok::l_paren) && Function.empty() && !isDecoration(Before))
      Function = Before;
    else if (Word.is(tok::l_brace) && !Function.empty())
      ++Depth;
    else if (Word.is(tok::r_brace) && Depth > 0)
      --Depth;
    if (Word.isOneOf(tok::semi, tok::r_brace) && Depth == 0)
      Function = "";
    if (Word.is(tok::raw_identifier))
      Before = Word.getRawIdentifier();
  }
  return Function;
}

} // namespace gputidy
