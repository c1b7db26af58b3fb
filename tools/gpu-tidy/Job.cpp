#include "Job.h"
#include "Cache/Cache.h"
#include "Configuration.h"
#include "Model/Coverage.h"
#include "Model/EventPrinter.h"
#include "Reporting.h"
#include "clang-tidy/ClangTidy.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace clang;
using namespace clang::tidy;

namespace gputidy {

Diagnostic failure(const Twine &Message) {
  Diagnostic Result(FailureName, Diagnostic::Error, "");
  Result.Message = tooling::DiagnosticMessage(Message.str());
  return Result;
}

Expected<Job> prepare(const Input &File, const CommandLine &Given,
                      const Installation &Own) {
  if (!File.Problem.empty())
    return llvm::createStringError(File.Problem);
  Job Work = {File.File, {}, {}, &Given.Filters};
  if (llvm::Error Failure =
          configurationFor(File.File, Given).moveInto(Work.Options))
    return Failure;
  Work.HasOtherChecks = mayHaveOtherChecks(Work.Options);
  Work.Dump = Given.Dump;
  Work.Overlay = Given.Overlay;
  std::vector<std::string> Listed = File.Arguments;
  llvm::erase_if(Listed, [&](const std::string &Word) {
    return llvm::is_contained(Given.Removed, Word);
  });
  std::vector<std::string> Arguments;
  for (const std::vector<std::string> &Part :
       {Work.Options.ExtraArgsBefore.value_or(Arguments), Given.ExtraBefore,
        Listed, Given.ExtraAfter, Work.Options.ExtraArgs.value_or(Arguments)})
    llvm::append_range(Arguments, Part);
  Expected<Flags> Read = readFlags(File.Compiler, Arguments, File.Directory);
  if (!Read)
    return Read.takeError();
  if (isFortran(File.File)) {
    Work.Fortran =
        translateFortran(*Read, File.File, File.Directory, File.Around.get());
    Work.Fortran->Folders.push_back(Own.Prefix + "/share/gpu-tidy/modules");
    Work.Command.Arguments = Arguments;
    return Work;
  }
  if (llvm::Error Failure =
          translate(*Read, File.File, File.Directory, Own, File.Around.get())
              .moveInto(Work.Command))
    return Failure;
  llvm::append_values(Work.Command.Arguments, "-w", "-Wno-everything",
                      "-ferror-limit=0", "-fno-caret-diagnostics",
                      "-fno-spell-checking");
  return Work;
}

std::vector<std::string> Pass::arguments(bool WithProjectPaths) const {
  std::vector<std::string> All = Of->Command.Arguments;
  if (WithProjectPaths)
    llvm::append_range(All, Of->Command.ProjectPaths);
  if (Of->Command.IsCuda)
    All.emplace_back(IsForDevice ? "--cuda-device-only" : "--cuda-host-only");
  return All;
}

std::vector<std::string> Pass::identity(bool WithProjectPaths) const {
  std::vector<std::string> All = arguments(WithProjectPaths);
  for (const StringRef Name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
    All.push_back(llvm::sys::Process::GetEnv(Name).value_or(""));
  return All;
}

std::string Pass::key() const {
  std::vector<std::string> All = identity(/*WithProjectPaths=*/true);
  llvm::append_values(All, Of->File, configurationAsText(Of->Options),
                      std::to_string(llvm::to_underlying(Of->Dump)));
  // Which of two forms of an option wins depends on where each was set.
  for (const auto &[Name, Value] : Of->Options.CheckOptions)
    All.push_back(std::to_string(Value.Priority));
  for (const FileFilter &Filter : Of->Filters->LineFilter) {
    All.push_back(Filter.Name);
    for (const auto &[First, Last] : Filter.LineRanges)
      All.push_back(std::to_string(First) + "-" + std::to_string(Last));
  }
  return keyOf(All);
}

Session::Session(const ClangTidyGlobalOptions &Filters,
                 const ClangTidyOptions &Options)
    : Context(std::make_unique<DefaultOptionsProvider>(Filters, Options)) {
  Context.setDiagnosticsEngine(std::make_unique<DiagnosticOptions>(), &Engine);
}

std::string runChecks(const Job &Work, Parse &How) {
  Session Tidy(*Work.Filters, Work.Options);
  Tidy.Dump = Work.Dump;
  ClangTidyASTConsumerFactory Checks(Tidy.Context);
  TakeTrace = [&](const Trace &Run, const SourceManager &Sources) {
    Tidy.survey(Run, Sources);
  };
  const bool IsWhole =
      parse(How, Tidy.Consumer, [&](CompilerInstance &Compiler) {
        return Checks.createASTConsumer(Compiler, Work.File);
      });
  TakeTrace = nullptr;
  return Tidy.results({}, !IsWhole);
}

void Session::survey(const Trace &Run, const SourceManager &Sources) {
  auto FileOf = [&](SourceLocation Loc) {
    return Sources.getFilename(Sources.getFileLoc(Loc)).str();
  };
  auto OffsetOf = [&](SourceLocation Loc) {
    return Sources.getFileOffset(Sources.getFileLoc(Loc));
  };
  auto NameOf = [&](SourceLocation Loc) {
    const SourceLocation Written = Sources.getFileLoc(Loc);
    return ((Sources.isWrittenInMainFile(Written)
                 ? ""
                 : llvm::sys::path::filename(FileOf(Loc)).str() + ":") +
            Twine(Sources.getSpellingLineNumber(Written)) + ":" +
            Twine(Sources.getSpellingColumnNumber(Written)))
        .str();
  };
  llvm::raw_string_ostream Text(Collected.Dump);
  if (Dump == Stage::Events)
    printEvents(Run, NameOf, Text);
  for (const auto &[Loc, Name, Limit, Range] : Run.Skipped) {
    const SourceLocation End = Range.getEnd();
    Collected.Skipped.push_back(
        {FileOf(Loc), OffsetOf(Loc),
         OffsetOf(Range.getBegin().isValid() ? Range.getBegin() : Loc),
         End.isValid() && FileOf(End) == FileOf(Loc) ? OffsetOf(End) : UINT_MAX,
         Name, Limit ? Limit->What.str() : ""});
  }
  for (const auto &[Kind, Loc, Why] : judgePlaces(Run))
    if (Loc.isValid())
      Collected.Places.push_back({FileOf(Loc), OffsetOf(Loc), Kind, Why.Is,
                                  Why.What.str(), Why.Wrapper.str()});
}

std::string Session::results(std::vector<Diagnostic> Errors, bool Failed) {
  Collected.Found = std::move(Errors);
  for (ClangTidyError &Next : Consumer.take()) {
    if (Next.DiagLevel == Diagnostic::Error) {
      Next.DiagnosticName = FailureName;
      Failed = false;
    } else if (Next.IsWarningAsError && Next.DiagLevel == Diagnostic::Warning) {
      Next.DiagLevel = Diagnostic::Error;
    }
    Collected.Found.push_back(Next);
  }
  if (Failed)
    Collected.Found.push_back(failure("Clang could not be run on it"));
  return Collected.write();
}

FileResult readResult(StringRef Bytes, StringRef Source) {
  std::optional<FileResult> Result = FileResult::read(Bytes);
  if (!Result)
    return {{failure("the analysis gave a result that cannot be read")}};
  // A link's own name is shown, unless it leads to a source of the project.
  const std::string Target = realPath(Source);
  const bool ShowsLink =
      Target != Source && (!hasSourceName(Target) ||
                           pathFrom(projectRoot(Source), Target) == Target);
  Result->renameFiles([&](StringRef Path) {
    const std::string Real = realPath(Path);
    return ShowsLink && Real == Target ? Source.str() : Real;
  });
  return std::move(*Result);
}

} // namespace gputidy
