#include "Output/Changes.h"
#include "Command/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace gputidy {

/// What git prints, or its complaint.
static Expected<std::string> askGit(StringRef Folder,
                                    ArrayRef<StringRef> Question) {
  const ErrorOr<std::string> Git = sys::findProgramByName("git");
  if (!Git)
    return createStringError("git is not on the PATH");
  SmallString<128> Paths[2];
  FileRemover Removers[2];
  for (auto [Path, Remover] : zip(Paths, Removers)) {
    if (const std::error_code Failure =
            sys::fs::createTemporaryFile("gpu-tidy", "txt", Path))
      return createFileError(Path, Failure);
    Remover.setFile(Path);
  }
  SmallVector<StringRef> Words = {"git", "-C", Folder};
  append_range(Words, Question);
  const bool Failed =
      sys::ExecuteAndWait(*Git, Words, {},
                          {StringRef(), Paths[0].str(), Paths[1].str()}) != 0;
  const std::string Answer = Sources().textOf(Paths[Failed ? 1 : 0]).str();
  if (Failed)
    return createStringError("git says: " +
                             StringRef(Answer).split('\n').first);
  return Answer;
}

/// git writes an unusual name as a C string.
static std::string unquoted(StringRef Name) {
  if (!Name.consume_front("\""))
    return Name.rtrim('\t').str();
  constexpr StringLiteral Letters = "abtnvfr\"\\";
  constexpr StringLiteral Meanings = "\a\b\t\n\v\f\r\"\\";
  std::string Result;
  while (!Name.empty() && Name[0] != '"') {
    const bool IsEscape = Name.size() > 1 && Name.consume_front("\\");
    unsigned Code = 0;
    const bool IsOctal = IsEscape && !Name.take_front(3).getAsInteger(8, Code);
    const size_t Letter = IsEscape ? Letters.find(Name[0]) : StringRef::npos;
    Result += IsOctal                     ? static_cast<char>(Code)
              : Letter != StringRef::npos ? Meanings[Letter]
                                          : Name[0];
    Name = Name.substr(IsOctal ? 3 : 1);
  }
  return Result;
}

void Changes::readDiff(StringRef Diff, StringRef Top) {
  std::string File;
  bool InHead = false;
  for (StringRef Line : split(Diff, '\n')) {
    InHead |= Line.starts_with("diff ");
    if (InHead && Line.consume_front("+++ "))
      File = realPath(unquoted(Line), Top);
    if (!Line.starts_with("@@ "))
      continue;
    InHead = false;
    Line = Line.split(" +").second;
    size_t First = 0;
    size_t Count = 1;
    if (Line.consumeInteger(10, First) ||
        (Line.consume_front(",") && Line.consumeInteger(10, Count)))
      continue;
    // Lines that are gone count for the two that they were between.
    Lines[File].emplace_back(First, Count == 0 ? First + 1 : First + Count - 1);
  }
}

Expected<Changes> Changes::since(StringRef Revision) {
  auto Fail = [&](const Twine &Why) {
    return createStringError("--diff=" + Revision + ": " + Why);
  };
  const std::string Top = checkoutOf(realPath("."));
  if (Top.empty())
    return Fail("the current folder is not in a git checkout");
  Expected<std::string> Diff =
      askGit(Top, {"diff", "--unified=0", "--inter-hunk-context=0",
                   "--find-renames", "--no-prefix", "--no-color",
                   "--no-ext-diff", "--no-textconv", "--ignore-cr-at-eol",
                   "--submodule=diff", "--end-of-options", Revision, "--"});
  if (!Diff)
    return Fail(toString(Diff.takeError()));
  Expected<std::string> Untracked =
      askGit(Top, {"ls-files", "-z", "--others", "--exclude-standard"});
  if (!Untracked)
    return Fail(toString(Untracked.takeError()));
  Changes Result;
  Result.readDiff(*Diff, Top);
  for (const StringRef File : split(*Untracked, '\0'))
    Result.Lines[realPath(File, Top)].emplace_back(1, SIZE_MAX);
  return Result;
}

void Changes::narrow(std::vector<Diagnostic> &Findings) const {
  Sources Files;
  auto IsChanged = [&](const Sources::Step &At) {
    const Span Own = Files.spanOf(At);
    return any_of(Lines.lookup(At.FilePath), [&](const auto &Run) {
      return Run.first <= Own.End.Line && Own.Start.Line <= Run.second;
    });
  };
  erase_if(Findings, [&](const Diagnostic &Finding) {
    return !IsChanged(Finding.Message) && none_of(Finding.Notes, IsChanged);
  });
}

} // namespace gputidy
