#include "Output/Annotations.h"
#include "Command/Paths.h"
#include "Output/Sources.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace gputidy {

static std::string pathInCheckout(StringRef Path) {
  const std::string Here = realPath(".");
  const std::string Checkout = checkoutOf(Here);
  return asText(pathFrom(Checkout.empty() ? Here : Checkout, Path));
}

/// The message, and a line for each note.
static std::string storyOf(const Diagnostic &Finding, Sources &Files) {
  std::string Story = Finding.Message.Message;
  for (const Sources::Step &Note : Finding.Notes)
    Story += formatv("\n{0}:{1}: note: {2}", pathInCheckout(Note.FilePath),
                     Files.spanOf(Note).Start.Line, Note.Message);
  return asText(Story);
}

static std::string escaped(StringRef Text, StringRef AlsoSpecial = "") {
  std::string Result;
  for (const char C : Text)
    Result += is_contained({'%', '\r', '\n'}, C) || AlsoSpecial.contains(C)
                  ? "%" + toHex(StringRef(&C, 1))
                  : std::string(1, C);
  return Result;
}

void printForGitHub(ArrayRef<Diagnostic> Findings,
                    ArrayRef<FailedFile> Failures, raw_ostream &Out) {
  Sources Files;
  for (const Diagnostic &Finding : Findings) {
    const auto [Start, End] = Files.spanOf(Finding.Message);
    Out << (Finding.DiagLevel == Diagnostic::Error ? "::error" : "::warning")
        << " file=" << escaped(pathInCheckout(Finding.Message.FilePath), ":,")
        << ",line=" << Start.Line;
    // GitHub takes columns only within one line.
    if (End.Line == Start.Line)
      Out << ",col=" << Start.Column
          << ",endColumn=" << std::max(Start.Column, End.Column - 1);
    else
      Out << ",endLine=" << End.Line;
    Out << ",title=" << escaped(Finding.DiagnosticName, ":,")
        << "::" << escaped(storyOf(Finding, Files)) << '\n';
  }
  for (const FailedFile &Next : Failures)
    Out << "::error title=gpu-tidy::" << escaped(asText(Next.Message)) << '\n';
}

static json::Object issueOf(const Diagnostic &Finding, Sources &Files) {
  const std::string Path = pathInCheckout(Finding.Message.FilePath);
  const size_t Line = Files.spanOf(Finding.Message).Start.Line;
  return json::Object{
      {"description", asText(Finding.Message.Message)},
      {"content", json::Object{{"body", storyOf(Finding, Files)}}},
      {"check_name", Finding.DiagnosticName},
      {"fingerprint", Files.fingerprint(Finding, Path)},
      {"severity",
       Finding.DiagLevel == Diagnostic::Error ? "critical" : "major"},
      {"location",
       json::Object{{"path", Path}, {"lines", json::Object{{"begin", Line}}}}}};
}

void printForGitLab(ArrayRef<Diagnostic> Findings,
                    ArrayRef<FailedFile> Failures, raw_ostream &Out) {
  Sources Files;
  json::Array Issues;
  for (const Diagnostic &Finding : Findings)
    Issues.push_back(issueOf(Finding, Files));
  for (const auto &[File, Message] : Failures) {
    Diagnostic Gap("gpu-tidy-not-analysed", Diagnostic::Error, "");
    Gap.Message = Sources::Step(Message);
    Gap.Message.FilePath = File;
    Issues.push_back(issueOf(Gap, Files));
  }
  json::OStream(Out, 2).value(std::move(Issues));
  Out << '\n';
}

} // namespace gputidy
