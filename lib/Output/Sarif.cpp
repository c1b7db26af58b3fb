#include "Output/Sarif.h"
#include "Output/Text.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using clang::tooling::DiagnosticMessage;
using json::Array;
using json::Object;

namespace gputidy {

static std::string asText(StringRef Bytes) {
  return json::isUTF8(Bytes) ? Bytes.str() : json::fixUTF8(Bytes);
}

/// In a message, braces mark arguments and brackets mark links.
static Object message(StringRef Text) {
  std::string Escaped;
  for (const char C : Text) {
    if (C == '{' || C == '}')
      Escaped += C;
    else if (C == '[' || C == ']')
      Escaped += '\\';
    Escaped += C;
  }
  return Object{{"text", asText(Escaped)}};
}

static std::string asUri(StringRef Path) {
  std::string Uri = sys::path::is_absolute(Path) ? "file://" : "";
  for (const char C : Path)
    Uri += isAlnum(C) || StringRef("/-._~").contains(C)
               ? std::string(1, C)
               : "%" + toHex(StringRef(&C, 1));
  return Uri;
}

static Object artifact(StringRef Path) {
  const std::string Shown = shownPath(Path);
  Object Result{{"uri", asUri(Shown)}};
  if (Shown != Path)
    Result["uriBaseId"] = "SRCROOT";
  return Result;
}

namespace {

class Writer {
public:
  Object result(const Diagnostic &Finding, size_t Rule);

private:
  StringRef textOf(StringRef Path);
  /// The line's number, and its text up to Offset.
  std::pair<size_t, StringRef> lineAt(StringRef Path, size_t Offset);
  Object region(StringRef Path, size_t Offset, size_t Length);
  Object location(const DiagnosticMessage &Step);
  Array fixes(const DiagnosticMessage &Step);
  std::string fingerprint(const Diagnostic &Finding);

  StringMap<std::unique_ptr<MemoryBuffer>> Files;
  StringMap<unsigned> Occurrences;
};

} // namespace

StringRef Writer::textOf(StringRef Path) {
  const auto [Entry, IsNew] = Files.try_emplace(Path);
  if (IsNew)
    if (ErrorOr<std::unique_ptr<MemoryBuffer>> File =
            MemoryBuffer::getFile(Path))
      Entry->second = std::move(*File);
  return Entry->second ? Entry->second->getBuffer() : "";
}

std::pair<size_t, StringRef> Writer::lineAt(StringRef Path, size_t Offset) {
  StringRef Before = textOf(Path).take_front(Offset);
  Before.consume_front("\xEF\xBB\xBF");
  return {Before.count('\n') + 1, Before.substr(Before.rfind('\n') + 1)};
}

Object Writer::region(StringRef Path, size_t Offset, size_t Length) {
  auto Column = [](StringRef Before) {
    return 1 +
           count_if(asText(Before), [](char C) { return (C & 0xC0) != 0x80; });
  };
  const auto [StartLine, BeforeStart] = lineAt(Path, Offset);
  const auto [EndLine, BeforeEnd] = lineAt(Path, Offset + Length);
  return Object{{"startLine", StartLine},
                {"startColumn", Column(BeforeStart)},
                {"endLine", EndLine},
                {"endColumn", Column(BeforeEnd)}};
}

Object Writer::location(const DiagnosticMessage &Step) {
  Object Result;
  if (Step.FilePath.empty())
    return Result;
  size_t Length = 0;
  for (const clang::tooling::FileByteRange &Range : Step.Ranges)
    if (Range.FilePath == Step.FilePath &&
        Range.FileOffset + Range.Length > Step.FileOffset)
      Length = Range.FileOffset + Range.Length - Step.FileOffset;
  Result["physicalLocation"] =
      Object{{"artifactLocation", artifact(Step.FilePath)},
             {"region", region(Step.FilePath, Step.FileOffset, Length)}};
  return Result;
}

Array Writer::fixes(const DiagnosticMessage &Step) {
  Array Changes;
  for (const auto &[Path, Edits] : Step.Fix) {
    Array Replacements;
    for (const clang::tooling::Replacement &Edit : Edits)
      Replacements.push_back(Object{
          {"deletedRegion", region(Path, Edit.getOffset(), Edit.getLength())},
          {"insertedContent",
           Object{{"text", asText(Edit.getReplacementText())}}}});
    Changes.push_back(Object{{"artifactLocation", artifact(Path)},
                             {"replacements", std::move(Replacements)}});
  }
  return Changes.empty()
             ? Array()
             : Array{Object{{"artifactChanges", std::move(Changes)}}};
}

/// It stays the same when lines move or are indented anew, or the checkout
/// moves.
std::string Writer::fingerprint(const Diagnostic &Finding) {
  const DiagnosticMessage &At = Finding.Message;
  const StringRef Text = textOf(At.FilePath);
  std::string Line = Text.slice(Text.take_front(At.FileOffset).rfind('\n') + 1,
                                Text.find('\n', At.FileOffset))
                         .str();
  erase_if(Line, [](char C) { return !isPrint(C) || C == ' '; });
  const std::string Key =
      Finding.DiagnosticName + '\n' + shownPath(At.FilePath) + '\n' + Line;
  return utohexstr(xxh3_64bits(Key), /*LowerCase=*/true, 16) + ":" +
         utostr(++Occurrences[Key]);
}

Object Writer::result(const Diagnostic &Finding, size_t Rule) {
  Object Result{
      {"ruleId", Finding.DiagnosticName},
      {"ruleIndex", Rule},
      {"level", Finding.DiagLevel == Diagnostic::Error ? "error" : "warning"},
      {"message", message(Finding.Message.Message)},
      {"locations", Array{location(Finding.Message)}},
      {"partialFingerprints", Object{{"gpuTidy/v1", fingerprint(Finding)}}}};
  Array Steps;
  for (const DiagnosticMessage &Step : concat<const DiagnosticMessage>(
           ArrayRef(Finding.Message), Finding.Notes)) {
    Object Place = location(Step);
    Place["message"] = message(Step.Message);
    Steps.push_back(Object{{"location", std::move(Place)}});
  }
  if (Steps.size() > 1)
    Result["codeFlows"] = Array{Object{
        {"threadFlows", Array{Object{{"locations", std::move(Steps)}}}}}};
  if (Array Fixes = fixes(Finding.Message); !Fixes.empty())
    Result["fixes"] = std::move(Fixes);
  return Result;
}

static Object rule(StringRef Name, StringRef Page) {
  Object Rule{{"id", Name}};
  if (!Page.empty()) {
    Rule["fullDescription"] = Object{
        {"text", Page.split("\n\n").second.split("\n\n## ").first.str()}};
    Rule["help"] = Object{{"text", Page.str()}, {"markdown", Page.str()}};
  }
  return Rule;
}

void printSarif(const SarifRun &Run, raw_ostream &Out) {
  Writer Results;
  Array Rules;
  Array Written;
  StringMap<size_t> RuleIndex;
  for (const Diagnostic &Finding : Run.Findings) {
    const auto [Entry, IsNew] =
        RuleIndex.try_emplace(Finding.DiagnosticName, Rules.size());
    if (IsNew)
      Rules.push_back(
          rule(Finding.DiagnosticName, Run.Page(Finding.DiagnosticName)));
    Written.push_back(Results.result(Finding, Entry->second));
  }
  Array Failures;
  for (const std::string &Why : Run.Failures)
    Failures.push_back(Object{{"level", "error"}, {"message", message(Why)}});

  Object Only{
      {"tool", Object{{"driver", Object{{"name", "gpu-tidy"},
                                        {"version", Run.Version},
                                        {"rules", std::move(Rules)}}}}},
      {"invocations",
       Array{Object{{"executionSuccessful", Run.Failures.empty()},
                    {"toolExecutionNotifications", std::move(Failures)}}}},
      {"columnKind", "unicodeCodePoints"},
      {"results", std::move(Written)}};
  if (SmallString<128> Here; !sys::fs::current_path(Here))
    Only["originalUriBaseIds"] = Object{
        {"SRCROOT", Object{{"uri", asUri(Here.str().rtrim('/').str() + "/")}}}};
  json::OStream(Out, 2).value(
      Object{{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
                         "errata01/os/schemas/sarif-schema-2.1.0.json"},
             {"version", "2.1.0"},
             {"runs", Array{std::move(Only)}}});
  Out << '\n';
}

} // namespace gputidy
