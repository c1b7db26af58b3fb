#include "Output/Sarif.h"
#include "Output/Sources.h"
#include "Output/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using clang::tooling::DiagnosticMessage;
using json::Array;
using json::Object;

namespace gputidy {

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
  Object location(const DiagnosticMessage &Step);
  Array fixes(const DiagnosticMessage &Step);

  Sources Files;
};

} // namespace

static Object region(const TextSpan &Of) {
  return Object{{"startLine", Of.Start.Line},
                {"startColumn", Of.Start.Column},
                {"endLine", Of.End.Line},
                {"endColumn", Of.End.Column}};
}

Object Writer::location(const DiagnosticMessage &Step) {
  Object Result;
  if (Step.FilePath.empty())
    return Result;
  Result["physicalLocation"] =
      Object{{"artifactLocation", artifact(Step.FilePath)},
             {"region", region(Files.spanOf(Step))}};
  return Result;
}

Array Writer::fixes(const DiagnosticMessage &Step) {
  Array Changes;
  for (const auto &[Path, Edits] : Step.Fix) {
    Array Replacements;
    for (const clang::tooling::Replacement &Edit : Edits)
      Replacements.push_back(Object{
          {"deletedRegion",
           region(Files.spanOf(Path, Edit.getOffset(), Edit.getLength()))},
          {"insertedContent",
           Object{{"text", asText(Edit.getReplacementText())}}}});
    Changes.push_back(Object{{"artifactLocation", artifact(Path)},
                             {"replacements", std::move(Replacements)}});
  }
  return Changes.empty()
             ? Array()
             : Array{Object{{"artifactChanges", std::move(Changes)}}};
}

Object Writer::result(const Diagnostic &Finding, size_t Rule) {
  Object Result{
      {"ruleId", Finding.DiagnosticName},
      {"ruleIndex", Rule},
      {"level", Finding.DiagLevel == Diagnostic::Error ? "error" : "warning"},
      {"message", message(Finding.Message.Message)},
      {"locations", Array{location(Finding.Message)}},
      {"partialFingerprints",
       Object{
           {"gpuTidy/v1",
            Files.fingerprint(Finding, shownPath(Finding.Message.FilePath))}}}};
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
    const StringRef Summary = Page.split("\n\n").second.split("\n\n## ").first;
    SmallVector<StringRef> Words;
    SplitString(Summary, Words);
    const std::string Flowing = join(Words, " ") + " ";
    Rule["shortDescription"] =
        Object{{"text", StringRef(Flowing).split(". ").first.str() + "."}};
    Rule["fullDescription"] = Object{{"text", Summary.str()}};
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
  for (const auto &[File, Why] : Run.Failures)
    Failures.push_back(Object{
        {"level", "error"},
        {"message", message(Why)},
        {"locations",
         Array{Object{{"physicalLocation",
                       Object{{"artifactLocation", artifact(File)}}}}}}});
  Object Coverage = Run.Coverage.asJson(
      [](StringRef File) { return asUri(shownPath(File)); });

  Object Only{
      {"tool", Object{{"driver", Object{{"name", "gpu-tidy"},
                                        {"version", Run.Version},
                                        {"rules", std::move(Rules)}}}}},
      {"invocations",
       Array{Object{{"executionSuccessful", Run.Failures.empty()},
                    {"toolExecutionNotifications", std::move(Failures)}}}},
      {"properties", Object{{"coverage", std::move(Coverage)}}},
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
