#include "Output/FileResult.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/LEB128.h"

using namespace llvm;

namespace gputidy {

using clang::tooling::DiagnosticMessage;
using clang::tooling::FileByteRange;
using clang::tooling::Replacement;
using Fixes = StringMap<clang::tooling::Replacements>;

namespace {

/// A replacement whose members can be set.
struct PlainEdit {
  std::string File;
  unsigned Offset = 0;
  unsigned Length = 0;
  std::string Text;
};

} // namespace

static std::vector<PlainEdit> flatten(const Fixes &Fix) {
  std::vector<PlainEdit> Edits;
  for (const auto &[Path, InFile] : Fix)
    for (const Replacement &Edit : InFile)
      Edits.push_back({Path.str(), Edit.getOffset(), Edit.getLength(),
                       Edit.getReplacementText().str()});
  return Edits;
}

static Fixes gather(ArrayRef<PlainEdit> Edits) {
  Fixes Fix;
  for (const auto &[File, Offset, Length, Text] : Edits)
    consumeError(Fix[File].add({File, Offset, Length, Text}));
  return Fix;
}

/// The members of each type, for writing and reading alike.
template <typename T> static auto membersOf(T &Of) {
  using Plain = std::remove_const_t<T>;
  if constexpr (std::is_same_v<Plain, FileResult>)
    return std::tie(Of.Found, Of.Skipped, Of.Places, Of.Dump);
  else if constexpr (std::is_same_v<Plain, Diagnostic>)
    return std::tie(Of.DiagnosticName, Of.Message, Of.Notes, Of.DiagLevel,
                    Of.BuildDirectory);
  else if constexpr (std::is_same_v<Plain, DiagnosticMessage>)
    return std::tie(Of.Message, Of.FilePath, Of.FileOffset, Of.Fix, Of.Ranges);
  else if constexpr (std::is_same_v<Plain, FileByteRange>)
    return std::tie(Of.FilePath, Of.FileOffset, Of.Length);
  else if constexpr (std::is_same_v<Plain, PlainEdit>)
    return std::tie(Of.File, Of.Offset, Of.Length, Of.Text);
  else if constexpr (std::is_same_v<Plain, SkippedFunction>)
    return std::tie(Of.File, Of.Offset, Of.Begin, Of.End, Of.Name, Of.Limit);
  else
    return std::tie(Of.File, Of.Offset, Of.Kind, Of.Why, Of.What, Of.Wrapper);
}

template <typename T> static void put(const T &Value, raw_ostream &Out) {
  if constexpr (std::is_scalar_v<T>) {
    encodeULEB128(static_cast<uint64_t>(Value), Out);
  } else if constexpr (std::is_same_v<T, std::string>) {
    put(Value.size(), Out);
    Out << Value;
  } else if constexpr (std::is_same_v<T, Fixes>) {
    put(flatten(Value), Out);
  } else if constexpr (std::ranges::range<T>) {
    put(Value.size(), Out);
    for (const auto &Item : Value)
      put(Item, Out);
  } else {
    std::apply([&](const auto &...Member) { (put(Member, Out), ...); },
               membersOf(Value));
  }
}

template <typename T>
static void take(T &Value, DataExtractor &Data, DataExtractor::Cursor &At) {
  if constexpr (std::is_scalar_v<T>) {
    Value = static_cast<T>(Data.getULEB128(At));
  } else if constexpr (std::is_same_v<T, std::string>) {
    const uint64_t Size = Data.getULEB128(At);
    Value = Data.getBytes(At, Size);
  } else if constexpr (std::is_same_v<T, Fixes>) {
    std::vector<PlainEdit> Edits;
    take(Edits, Data, At);
    Value = gather(Edits);
  } else if constexpr (std::ranges::range<T>) {
    for (uint64_t Left = Data.getULEB128(At); Left > 0 && At; --Left)
      take(Value.emplace_back(), Data, At);
  } else {
    std::apply([&](auto &...Member) { (take(Member, Data, At), ...); },
               membersOf(Value));
  }
}

std::string FileResult::write() const {
  std::string Bytes;
  raw_string_ostream Out(Bytes);
  put(*this, Out);
  return Bytes;
}

std::optional<FileResult> FileResult::read(StringRef Bytes) {
  DataExtractor::Cursor At(0);
  FileResult Result;
  DataExtractor Data(Bytes, true, 0);
  take(Result, Data, At);
  if (errorToBool(At.takeError()))
    return std::nullopt;
  return Result;
}

void FileResult::append(FileResult Other) {
  move(Other.Found, std::back_inserter(Found));
  move(Other.Skipped, std::back_inserter(Skipped));
  move(Other.Places, std::back_inserter(Places));
  Dump += Other.Dump;
}

void FileResult::renameFiles(function_ref<std::string(StringRef)> Rename) {
  StringMap<std::string> Names;
  auto Change = [&](std::string &Path) {
    const auto [Entry, IsNew] = Names.try_emplace(Path);
    if (IsNew && !Path.empty())
      Entry->second = Rename(Path);
    Path = Entry->second;
  };
  auto ChangeStep = [&](DiagnosticMessage &Step) {
    Change(Step.FilePath);
    for (FileByteRange &Range : Step.Ranges)
      Change(Range.FilePath);
    std::vector<PlainEdit> Edits = flatten(Step.Fix);
    for (PlainEdit &Edit : Edits)
      Change(Edit.File);
    Step.Fix = gather(Edits);
  };
  for (Diagnostic &Next : Found) {
    ChangeStep(Next.Message);
    for_each(Next.Notes, ChangeStep);
  }
  for (SkippedFunction &Next : Skipped)
    Change(Next.File);
  for (CountedPlace &Next : Places)
    Change(Next.File);
}

bool FileResult::hasErrors() const { return any_of(Found, isFailure); }

} // namespace gputidy
