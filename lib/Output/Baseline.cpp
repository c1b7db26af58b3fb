#include "Output/Baseline.h"
#include "Command/Paths.h"
#include "Output/Scopes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gputidy {

using Entry = Baseline::Entry;

constexpr int Version = 1;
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
    const size_t Start = Above.drop_back().rfind('\n') + 1;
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
  for (const std::string &Root : Roots)
    if (pathFrom(Root, File) != File)
      Names.push_back(asText(pathFrom(Root, File)));
  Names.push_back(asText(File));
  return Names;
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
  if (Object && Object.map("version", Stated) && Stated != Version)
    return Fail("it has version " + Twine(Stated) +
                ", and this gpu-tidy reads version " + Twine(Version));
  Baseline Result(Path);
  if (Stated != Version || !Object.map("findings", Result.Entries))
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

Error Baseline::write(StringRef Path, ArrayRef<Diagnostic> Findings,
                      const StringSet<> &Unknown) {
  Baseline Old(Path);
  // A slip of the name must not cost a source file.
  if (uint64_t Size = 0; !sys::fs::file_size(Path, Size) && Size > 0)
    if (Error Failure = read(Path).moveInto(Old))
      return createStringError(toString(std::move(Failure)) +
                               "; delete it to write a new one");
  std::vector<Diagnostic> Added = Findings.vec();
  StringSet<> Kept;
  for (const StringRef File : Unknown.keys())
    Kept.insert_range(Old.namesOf(File));
  erase_if(Old.Entries,
           [&](const Entry &Next) { return !Kept.contains(Next.File); });
  Old.removeFrom(Added);

  std::vector<std::string> Lines;
  transform(Old.Entries, std::back_inserter(Lines), asLine);
  Sources Files;
  for (const Diagnostic &Finding : Added) {
    Entry New = entryFor(Finding, Files);
    New.File = Old.namesOf(Finding.Message.FilePath).front();
    Lines.push_back(asLine(New));
  }
  sort(Lines);
  return writeToOutput(Path, [&](raw_ostream &Out) {
    Out << "{\n  \"version\": " << Version << ",\n  \"findings\": [\n"
        << join(Lines, ",\n") << (Lines.empty() ? "" : "\n") << "  ]\n}\n";
    return Error::success();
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
