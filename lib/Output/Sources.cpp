#include "Output/Sources.h"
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

static Position positionAfter(StringRef Before) {
  Before.consume_front("\xEF\xBB\xBF");
  const std::string InLine = asText(Before.substr(Before.rfind('\n') + 1));
  return {Before.count('\n') + 1,
          1 + static_cast<size_t>(
                  count_if(InLine, [](char C) { return (C & 0xC0) != 0x80; }))};
}

Span Sources::spanOf(StringRef Path, size_t Offset, size_t Length) {
  return {positionAfter(textOf(Path).take_front(Offset)),
          positionAfter(textOf(Path).take_front(Offset + Length))};
}

Span Sources::spanOf(const Step &At) {
  size_t Length = 0;
  for (const clang::tooling::FileByteRange &Range : At.Ranges)
    if (Range.FilePath == At.FilePath &&
        Range.FileOffset + Range.Length > At.FileOffset)
      Length = Range.FileOffset + Range.Length - At.FileOffset;
  return spanOf(At.FilePath, At.FileOffset, Length);
}

StringRef Sources::lineOf(const Step &At) {
  const StringRef Text = textOf(At.FilePath);
  return Text.slice(Text.take_front(At.FileOffset).rfind('\n') + 1,
                    Text.find('\n', At.FileOffset));
}

std::string Sources::fingerprint(const Diagnostic &Finding, StringRef Shown) {
  const std::string Key = Finding.DiagnosticName + '\n' + Shown.str() + '\n' +
                          condensed(lineOf(Finding.Message));
  return utohexstr(xxh3_64bits(Key), /*LowerCase=*/true, 16) + ":" +
         utostr(++Occurrences[Key]);
}

} // namespace gputidy
