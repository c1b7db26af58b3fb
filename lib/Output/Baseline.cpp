#include "Output/Baseline.h"
#include "Command/Paths.h"
#include "Output/Scopes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace gputidy {

using Entry = Baseline::Entry;
using GapEntry = Baseline::GapEntry;

// Version 1 has no gaps.
constexpr int Version = 2;
constexpr std::pair<StringLiteral, std::string Entry::*> Fields[] = {
    {"file", &Entry::File},
    {"function", &Entry::Function},
    {"check", &Entry::Check},
    {"code", &Entry::Code},
    {"after", &Entry::After}};

static bool fromJSON(const json::Value &From, Entry &Into, json::Path At) {
  json::ObjectMapper Object(From, At);
  return Object && all_of(Fields, [&](const auto &Field) {
           return Object.map(Field.first, Into.*Field.second);
         });
}

static bool fromJSON(const json::Value &From, GapEntry &Into, json::Path At) {
  json::ObjectMapper Object(From, At);
  return Object && Object.map("file", Into.File) &&
         Object.mapOptional("function", Into.Function) &&
         Object.mapOptional("error", Into.Error);
}

static std::string codeIn(StringRef Line) {
  return asText(Line.split("//").first.split("/*").first.trim());
}

static Entry entryFor(const Diagnostic &Finding, Sources &Files) {
  const Sources::Step &At = Finding.Message;
  const StringRef Text = Files.textOf(At.FilePath);
  const StringRef Line = Files.lineOf(At);
  std::string After;
  for (StringRef Above = Text.take_front(Line.begin() - Text.begin());
       condensed(After).empty() && !Above.empty();) {
    const size_t Start = Above.drop_back().find_last_of("\r\n") + 1;
    After = codeIn(Above.substr(Start));
    Above = Above.take_front(Start);
  }
  const std::string Code = codeIn(Line);
  return {"", asText(functionAround(Text, At.FileOffset)),
          Finding.DiagnosticName, Code.empty() ? asText(Line.trim()) : Code,
          After};
}

Baseline::Baseline(StringRef Path) {
  const std::string Here = realPath(".");
  const std::string Beside = sys::path::parent_path(realPath(Path)).str();
  Roots = {checkoutOf(Here), checkoutOf(Beside), Here, Beside};
  // With no checkout, the deeper folder is the likelier to move with the files.
  if (Beside.size() > Here.size())
    std::swap(Roots[2], Roots[3]);
}

std::vector<std::string> Baseline::namesOf(StringRef File) const {
  std::vector<std::string> Names;
  for (const std::string &Path : {File.str(), realPath(File)}) {
    for (const std::string &Root : Roots)
      if (pathFrom(Root, Path) != Path)
        Names.push_back(asText(pathFrom(Root, Path)));
    Names.push_back(asText(Path));
  }
  return Names;
}

/// The entries that may stand for a gap; the first is for a new one.
std::vector<GapEntry> Baseline::entriesFor(const Gap &Left) const {
  // A header outside the project is in another place on the next machine.
  const bool IsOutside = sys::path::is_absolute(namesOf(Left.File).front());
  std::vector<GapEntry> Found;
  for (const std::string &Name : namesOf(IsOutside ? Left.Source : Left.File))
    Found.push_back({Name, asText(Left.Function), asText(Left.Error)});
  return Found;
}

Expected<Baseline> Baseline::read(StringRef Path) {
  auto Fail = [&](const Twine &Why) {
    return createStringError("cannot use the baseline '" + Path + "': " + Why);
  };
  const ErrorOr<std::unique_ptr<MemoryBuffer>> File =
      MemoryBuffer::getFile(Path);
  if (!File)
    return Fail(File.getError().message());
  StringRef Text = (*File)->getBuffer();
  Text.consume_front("\xEF\xBB\xBF");
  Expected<json::Value> Tree = json::parse(asText(Text));
  if (!Tree)
    return Fail("it is not JSON: " + toString(Tree.takeError()));
  json::Path::Root Top("baseline");
  json::ObjectMapper Object(*Tree, Top);
  int Stated = 0;
  if (!Object || !Object.map("version", Stated))
    return Fail(toString(Top.getError()));
  if (Stated < 1 || Stated > Version)
    return Fail("it has version " + Twine(Stated) +
                ", and this gpu-tidy reads versions 1 to " + Twine(Version));
  Baseline Result(Path);
  if (!Object.map("findings", Result.Entries) ||
      (Stated > 1 && !Object.map("gaps", Result.GapEntries)))
    return Fail(toString(Top.getError()));
  return Result;
}

static std::string asLine(const Entry &Written) {
  std::string Line;
  raw_string_ostream Out(Line);
  ListSeparator Comma;
  for (const auto &[Name, Member] : Fields)
    Out << Comma << '"' << Name << "\": " << json::Value(Written.*Member);
  return "    {" + Line + "}";
}

static std::string asLine(const GapEntry &Written) {
  std::string Line;
  raw_string_ostream Out(Line);
  Out << "    {\"file\": " << json::Value(Written.File);
  if (!Written.Function.empty())
    Out << ", \"function\": " << json::Value(Written.Function);
  if (!Written.Error.empty())
    Out << ", \"error\": " << json::Value(Written.Error);
  return Line + "}";
}

static std::string asList(std::vector<std::string> Lines) {
  sort(Lines);
  return "[\n" + join(Lines, ",\n") + (Lines.empty() ? "" : "\n") + "  ]";
}

/// What tells a gap from others with the same entry: overloads count apart.
static std::pair<std::string, unsigned> identityOf(const Gap &Left) {
  return Left.Function.empty() ? std::pair<std::string, unsigned>()
                               : std::pair(Left.File, Left.Offset);
}

Error Baseline::write(StringRef Path, ArrayRef<Diagnostic> Findings,
                      ArrayRef<Gap> Gaps, ArrayRef<FailedFile> Unknown) {
  Baseline Old(Path);
  // A slip of the name must not cost a source file.
  if (uint64_t Size = 0; !sys::fs::file_size(Path, Size) && Size > 0)
    if (Error Failure = read(Path).moveInto(Old))
      return createStringError(toString(std::move(Failure)) +
                               "; delete it to write a new one");
  std::vector<Diagnostic> Added = Findings.vec();
  StringSet<> Kept;
  for (const FailedFile &Next : Unknown)
    Kept.insert_range(Old.namesOf(Next.File));
  std::set<std::pair<GapEntry, std::pair<std::string, unsigned>>> Distinct;
  for (const Gap &Left : Gaps) {
    Kept.insert_range(Old.namesOf(Left.Source));
    Kept.insert_range(Old.namesOf(Left.File));
    Distinct.emplace(Old.entriesFor(Left).front(), identityOf(Left));
  }
  std::vector<std::string> GapLines;
  for (const GapEntry &Next : make_first_range(Distinct))
    GapLines.push_back(asLine(Next));
  erase_if(Old.Entries,
           [&](const Entry &Next) { return !Kept.contains(Next.File); });
  Old.removeFrom(Added);

  std::vector<std::string> Lines;
  Lines.reserve(Old.Entries.size());
  for (const Entry &Next : Old.Entries)
    Lines.push_back(asLine(Next));
  Sources Files;
  for (const Diagnostic &Finding : Added) {
    Entry New = entryFor(Finding, Files);
    New.File = Old.namesOf(Finding.Message.FilePath).front();
    Lines.push_back(asLine(New));
  }
  return writeToOutput(Path, [&](raw_ostream &Out) {
    Out << "{\n  \"version\": " << Version
        << ",\n  \"findings\": " << asList(Lines)
        << ",\n  \"gaps\": " << asList(GapLines) << "\n}\n";
    return Error::success();
  });
}

void Baseline::removeFrom(std::vector<Gap> &Gaps) const {
  const std::multiset<GapEntry> Known(GapEntries.begin(), GapEntries.end());
  std::map<GapEntry, std::set<std::pair<std::string, unsigned>>> Used;
  erase_if(Gaps, [&](const Gap &Left) {
    auto Takes = [&](const GapEntry &Next) {
      auto &Taken = Used[Next];
      if (Taken.size() < Known.count(Next))
        Taken.insert(identityOf(Left));
      return Taken.contains(identityOf(Left));
    };
    return any_of(namesOf(Left.Source),
                  [&](const std::string &Name) {
                    return Known.contains({Name});
                  }) ||
           any_of(entriesFor(Left), Takes);
  });
}

void Baseline::removeFrom(std::vector<Diagnostic> &Findings) const {
  auto KeyOf = [](StringRef File, const Entry &Of) {
    return std::tuple(File.str(), Of.Function, Of.Check, condensed(Of.Code));
  };
  std::multimap<decltype(KeyOf("", {})), std::string> Open;
  for (const Entry &Next : Entries)
    Open.emplace(KeyOf(Next.File, Next), condensed(Next.After));
  Sources Files;
  // Of equal lines, those that still follow the same line are the old ones.
  for (const bool MindsOrder : {true, false})
    erase_if(Findings, [&](const Diagnostic &Finding) {
      const Entry Own = entryFor(Finding, Files);
      for (const std::string &Name : namesOf(Finding.Message.FilePath))
        for (auto [Next, End] = Open.equal_range(KeyOf(Name, Own)); Next != End;
             ++Next)
          if (!MindsOrder || Next->second == condensed(Own.After)) {
            Open.erase(Next);
            return true;
          }
      return false;
    });
}

} // namespace gputidy
