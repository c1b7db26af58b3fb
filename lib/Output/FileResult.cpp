#include "Output/FileResult.h"
#include "Model/Encoding.h"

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
template <typename T> static auto listMembers(T &Of) {
  using Plain = std::remove_const_t<T>;
  if constexpr (std::is_same_v<Plain, FileResult>)
    return std::tie(Of.Found, Of.Skipped, Of.Places, Of.Unsupported, Of.Dump,
                    Of.Program, Of.Summary);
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
  else if constexpr (std::is_same_v<Plain, UnsupportedPlace>)
    return std::tie(Of.File, Of.Offset, Of.What);
  else
    return std::tie(Of.File, Of.Offset, Of.Kind, Of.Why, Of.What, Of.Wrapper);
}

namespace {

struct Writer : Encoder<Writer> {
  template <typename T> static auto membersOf(T &Of) { return listMembers(Of); }
  void special(const std::same_as<Fixes> auto &Fix) { put(flatten(Fix)); }
};

struct Reader : Decoder<Reader> {
  explicit Reader(StringRef Bytes) : Decoder(Bytes) {}
  template <typename T> static auto membersOf(T &Of) { return listMembers(Of); }
  void special(Fixes &Fix) {
    std::vector<PlainEdit> Edits;
    take(Edits);
    Fix = gather(Edits);
  }
};

} // namespace

std::string FileResult::write() const {
  Writer Out;
  Out.put(*this);
  return Out.Bytes;
}

std::optional<FileResult> FileResult::read(StringRef Bytes) {
  Reader In(Bytes);
  FileResult Result;
  In.take(Result);
  if (!In.isWhole())
    return std::nullopt;
  return Result;
}

void FileResult::append(FileResult Other) {
  move(Other.Found, std::back_inserter(Found));
  move(Other.Skipped, std::back_inserter(Skipped));
  move(Other.Places, std::back_inserter(Places));
  move(Other.Unsupported, std::back_inserter(Unsupported));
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
  for (UnsupportedPlace &Next : Unsupported)
    Change(Next.File);
  for (CountedPlace &Next : Places)
    Change(Next.File);
}

bool FileResult::hasErrors() const { return any_of(Found, isFailure); }

} // namespace gputidy
