#include "Output/Changes.h"
#include "Command/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace gputidy {

namespace {

struct TemporaryFile {
  Error create(StringRef Text = "") {
    if (const std::error_code Failure =
            sys::fs::createTemporaryFile("gpu-tidy", "txt", Path))
      return createFileError(Path, Failure);
    Remover.setFile(Path);
    return writeToOutput(Path, [&](raw_ostream &Out) {
      Out << Text;
      return Error::success();
    });
  }

  SmallString<128> Path;
  FileRemover Remover;
};

} // namespace

/// What git prints, or its complaint if its status is above Allowed.
static Expected<std::string>
askGit(StringRef Folder, ArrayRef<StringRef> Question, int Allowed = 0) {
  const ErrorOr<std::string> Git = sys::findProgramByName("git");
  if (!Git)
    return createStringError("git is not on the PATH");
  TemporaryFile Output;
  TemporaryFile Errors;
  if (Error Failure = joinErrors(Output.create(), Errors.create()))
    return Failure;
  SmallVector<StringRef> Words = {"git", "--literal-pathspecs", "-C", Folder};
  append_range(Words, Question);
  const int Status = sys::ExecuteAndWait(
      *Git, Words, {}, {StringRef(), Output.Path.str(), Errors.Path.str()});
  if (Status < 0 || Status > Allowed)
    return createStringError("git says: " +
                             Sources().textOf(Errors.Path).split('\n').first);
  return Sources().textOf(Output.Path).str();
}

static Expected<std::string>
askForDiff(StringRef Folder, ArrayRef<StringRef> Arguments, int Allowed = 0) {
  SmallVector<StringRef> Words = {"diff",
                                  "--unified=0",
                                  "--inter-hunk-context=0",
                                  "--find-renames",
                                  "--no-prefix",
                                  "--no-color",
                                  "--no-ext-diff",
                                  "--no-textconv",
                                  "--ignore-cr-at-eol",
                                  "--submodule=diff"};
  append_range(Words, Arguments);
  return askGit(Folder, Words, Allowed);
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

/// To git, a file whose lines end with CR is one line. This has it compare the
/// two versions with LF in its place.
Error Changes::compareAgain(StringRef Revision, StringRef Top, StringRef File) {
  Sources Files;
  const StringRef Now = Files.textOf(File);
  if (countLineEnds(Now) == Now.count('\n'))
    return Error::success();
  Expected<std::string> Whole = askForDiff(
      Top, {"--unified=1000000000", "--end-of-options", Revision, "--", File});
  if (!Whole)
    return Whole.takeError();
  std::string Texts[2];
  for (const StringRef Line :
       split(StringRef(*Whole).split("\n@@ ").second.split('\n').second, '\n'))
    for (const auto [Text, Mark] : zip(Texts, StringRef("-+")))
      if (Line.starts_with(' ') || Line.starts_with(Mark))
        Text += join(split(Line.drop_front().rtrim('\r'), '\r'), "\n") + "\n";
  TemporaryFile Old;
  TemporaryFile New;
  if (Error Failure = joinErrors(Old.create(Texts[0]), New.create(Texts[1])))
    return Failure;
  Expected<std::string> Diff =
      askForDiff(Top, {"--no-index", Old.Path, New.Path}, 1);
  if (!Diff)
    return Diff.takeError();
  Changes Exact;
  Exact.readDiff(*Diff, "/");
  Lines[File] = Exact.Lines.lookup(realPath(New.Path));
  return Error::success();
}

Expected<Changes> Changes::since(StringRef Revision) {
  auto Fail = [&](const Twine &Why) {
    return createStringError("--diff=" + Revision + ": " + Why);
  };
  const std::string Top = checkoutOf(realPath("."));
  if (Top.empty())
    return Fail("the current folder is not in a git checkout");
  Expected<std::string> Diff =
      askForDiff(Top, {"--end-of-options", Revision, "--"});
  if (!Diff)
    return Fail(toString(Diff.takeError()));
  Expected<std::string> Untracked =
      askGit(Top, {"ls-files", "-z", "--others", "--exclude-standard"});
  if (!Untracked)
    return Fail(toString(Untracked.takeError()));
  Changes Result;
  Result.readDiff(*Diff, Top);
  for (const std::string &File : to_vector_of<std::string>(Result.Lines.keys()))
    if (Error Failure = Result.compareAgain(Revision, Top, File))
      return Fail(toString(std::move(Failure)));
  for (const StringRef File : split(*Untracked, '\0'))
    Result.Lines[realPath(File, Top)].emplace_back(1, SIZE_MAX);
  return Result;
}

void Changes::narrow(std::vector<Diagnostic> &Findings) const {
  Sources Files;
  auto IsChanged = [&](const Sources::Step &At) {
    const TextSpan Own = Files.spanOf(At);
    return any_of(Lines.lookup(realPath(At.FilePath)), [&](const auto &Run) {
      return Run.first <= Own.End.Line && Own.Start.Line <= Run.second;
    });
  };
  erase_if(Findings, [&](const Diagnostic &Finding) {
    return !IsChanged(Finding.Message) && none_of(Finding.Notes, IsChanged);
  });
}

} // namespace gputidy
