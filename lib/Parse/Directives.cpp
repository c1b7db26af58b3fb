#include "Parse/Directives.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace gputidy {

std::vector<LeadingInclude> leadingIncludes(StringRef Text) {
  LangOptions Language;
  Language.CPlusPlus = Language.LineComment = true;
  Lexer Raw({}, Language, Text.begin(), Text.begin(), Text.end());
  std::vector<LeadingInclude> Found;
  LeadingInclude Next;
  bool Includes = false;
  int Depth = 0;
  Token Word;
  for (Raw.LexFromRawLexer(Word); Word.is(tok::hash);
       Raw.LexFromRawLexer(Word)) {
    Raw.setParsingPreprocessorDirective(true);
    Raw.LexFromRawLexer(Word);
    const StringRef Name =
        Word.is(tok::raw_identifier) ? Word.getRawIdentifier() : "";
    const bool IsInclude = Name == "include";
    Next.Text += '#';
    unsigned Words = 0;
    for (; !Word.isOneOf(tok::eod, tok::eof); ++Words) {
      const StringRef Spelling(Raw.getBufferLocation() - Word.getLength(),
                               Word.getLength());
      Next.Text +=
          (Words > 0 && Word.hasLeadingSpace() ? " " : "") + Spelling.str();
      Next.IsRelative |=
          Spelling.starts_with("\"") ||
          (IsInclude && Words == 1 && Word.isNot(tok::header_name));
      if (IsInclude && Words == 0)
        Raw.LexIncludeFilename(Word);
      else
        Raw.LexFromRawLexer(Word);
    }
    Next.Text += '\n';
    if (Name.starts_with("if"))
      ++Depth;
    else if (Name == "endif")
      --Depth;
    else if (!IsInclude && !Name.starts_with("el") && Name != "undef" &&
             !(Name == "define" && Words == 2))
      break;
    Includes |= IsInclude;
    if (Depth < 0)
      break;
    if (Depth == 0 && std::exchange(Includes, false)) {
      Next.End = Raw.getCurrentBufferOffset();
      Found.push_back(std::exchange(Next, {}));
    }
  }
  return Found;
}

} // namespace gputidy
