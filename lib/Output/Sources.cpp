#include "Output/Sources.h"
#include "Output/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace gputidy {

std::string asText(StringRef Bytes) {
  return json::isUTF8(Bytes) ? Bytes.str() : json::fixUTF8(Bytes);
}

std::string condensed(StringRef Code) {
  std::string Result = Code.str();
  erase_if(Result, [](char C) { return !isPrint(C) || C == ' '; });
  return Result;
}

StringRef Sources::textOf(StringRef Path) {
  const auto [Entry, IsNew] = Files.try_emplace(Path);
  if (IsNew)
    if (ErrorOr<std::unique_ptr<MemoryBuffer>> File =
            MemoryBuffer::getFile(Path))
      Entry->second = std::move(*File);
  return Entry->second ? Entry->second->getBuffer() : "";
}

size_t countLineEnds(StringRef Text) {
  return Text.count('\n') + Text.count('\r') - Text.count("\r\n");
}

static size_t lineStart(StringRef Before) {
  return Before.find_last_of("\r\n") + 1;
}

static Position positionAfter(StringRef Before) {
  Before.consume_front("\xEF\xBB\xBF");
  const std::string InLine = asText(Before.substr(lineStart(Before)));
  return {countLineEnds(Before) + 1,
          1 + static_cast<size_t>(
                  count_if(InLine, [](char C) { return (C & 0xC0) != 0x80; }))};
}

TextSpan Sources::spanOf(StringRef Path, size_t Offset, size_t Length) {
  return {positionAfter(textOf(Path).take_front(Offset)),
          positionAfter(textOf(Path).take_front(Offset + Length))};
}

TextSpan Sources::spanOf(const Step &At) {
  size_t Length = 0;
  for (const clang::tooling::FileByteRange &Range : At.Ranges)
    if (Range.FilePath == At.FilePath &&
        Range.FileOffset + Range.Length > At.FileOffset)
      Length = Range.FileOffset + Range.Length - At.FileOffset;
  return spanOf(At.FilePath, At.FileOffset, Length);
}

std::string Sources::placeOf(StringRef Path, size_t Offset) {
  const StringRef Before = textOf(Path).take_front(Offset);
  return (shownPath(Path) + ":" + Twine(countLineEnds(Before) + 1) + ":" +
          Twine(Before.size() - lineStart(Before) + 1))
      .str();
}

StringRef Sources::lineOf(const Step &At) {
  const StringRef Text = textOf(At.FilePath);
  return Text.slice(lineStart(Text.take_front(At.FileOffset)),
                    Text.find_first_of("\r\n", At.FileOffset));
}

std::string Sources::fingerprint(const Diagnostic &Finding, StringRef Shown) {
  const std::string Key = Finding.DiagnosticName + '\n' + Shown.str() + '\n' +
                          condensed(lineOf(Finding.Message));
  return utohexstr(xxh3_64bits(Key), /*LowerCase=*/true, 16) + ":" +
         utostr(++Occurrences[Key]);
}

} // namespace gputidy
