#include "Session.h"
#include "Flow/Analysis.h"
#include "Model/Coverage.h"
#include "Program/Archive.h"
#include "Program/Printer.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace clang::tidy;

namespace gputidy {

Session::Session(const Job *Work)
    : Context(std::make_unique<DefaultOptionsProvider>(
          Work ? *Work->Filters : ClangTidyGlobalOptions(),
          Work ? Work->Options : ClangTidyOptions::getDefaults())),
      Work(Work) {
  Context.setDiagnosticsEngine(std::make_unique<DiagnosticOptions>(), &Engine);
}

void Session::useSources(SourceManager &Sources) {
  Context.setSourceManager(&Sources);
  if (Work)
    Context.setCurrentFile(Work->File);
}

/// Collects what the run has left out, and what it has judged.
void Session::survey(const Trace &Run, const Locations &Places) {
  const SourceManager &SM = Places.SM;
  auto FileOf = [&](Location Loc) {
    return SM.getFilename(SM.getFileLoc(Places[Loc])).str();
  };
  auto OffsetOf = [&](Location Loc) {
    return SM.getFileOffset(SM.getFileLoc(Places[Loc]));
  };
  for (const auto &[Loc, Name, Limit, Range] : Run.Skipped)
    Collected.Skipped.push_back(
        {FileOf(Loc), OffsetOf(Loc),
         OffsetOf(Range.Begin.isValid() ? Range.Begin : Loc),
         Range.End.isValid() && FileOf(Range.End) == FileOf(Loc)
             ? OffsetOf(Range.End)
             : UINT_MAX,
         Name, Limit ? Limit->What.str() : ""});
  for (const auto &[Kind, Loc, Why] : judgePlaces(Run))
    if (Loc.isValid())
      Collected.Places.push_back({FileOf(Loc), OffsetOf(Loc), Kind, Why.Is,
                                  Why.What.str(), Why.Wrapper.str()});
  llvm::DenseSet<Location> Seen;
  for (const auto &[Loc, What] : Run.all<UnsupportedCode>())
    if (Loc.isValid() && Seen.insert(Loc).second)
      Collected.Unsupported.push_back({FileOf(Loc), OffsetOf(Loc), What.str()});
}

/// As in "12:5", or "kernels.h:12:5" outside the main file.
static std::string shortName(const SourceManager &SM, SourceLocation Loc) {
  Loc = SM.getFileLoc(Loc);
  return ((SM.isWrittenInMainFile(Loc)
               ? ""
               : llvm::sys::path::filename(SM.getFilename(Loc)).str() + ":") +
          Twine(SM.getSpellingLineNumber(Loc)) + ":" +
          Twine(SM.getSpellingColumnNumber(Loc)))
      .str();
}

void Session::analyse(ir::Program &Source, Choice &On,
                      const Locations &Places) {
  Trace Run;
  flow::analyse(Source, On.Options, Run);
  runChecks(Run, On.Options, On.Selected);
  survey(Run, Places);
  for (Selection &Next : On.Selected) {
    show(Next, Context, Places);
    Next.Shown.clear();
  }
  auto NameOf = [&](Location Loc) { return shortName(Places.SM, Places[Loc]); };
  llvm::raw_string_ostream Dump(Collected.Dump);
  if (Work->Dump == Stage::Program)
    ir::print(Source, NameOf, Dump);
  else if (Work->Dump == Stage::Events)
    printEvents(Run, NameOf, Dump);
}

/// Checks a copy that has been saved and loaded, with none of the parser's
/// data.
void Session::reload(ir::Program &Source, Choice &On,
                     const SourceManager &Sources) {
  const std::string Saved =
      ir::save(Source, [&](llvm::ArrayRef<Location> Used) {
        return describeSources(Sources, Used);
      });
  ir::Program Loaded(On.Options);
  ir::SourceMap Map = llvm::cantFail(ir::load(Saved, Loaded));
  Session Fresh(Work);
  Fresh.Context.setCurrentBuildDirectory(Context.getCurrentBuildDirectory());
  FileManager Files({});
  SourceManager Restored(Fresh.Engine, Files);
  Fresh.useSources(Restored);
  Fresh.analyse(Loaded, On, Locations(Restored, std::move(Map)));
  Collected.append(*FileResult::read(Fresh.results({})));
}

void Session::check(ir::Program &Source, Choice &On,
                    const SourceManager &Sources) {
  if (Work->Reloads)
    reload(Source, On, Sources);
  else
    analyse(Source, On, Locations(Sources));
}

std::string Session::results(std::vector<Diagnostic> Errors, bool Failed) {
  Collected.Found.insert(Collected.Found.begin(), Errors.begin(), Errors.end());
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

} // namespace gputidy
