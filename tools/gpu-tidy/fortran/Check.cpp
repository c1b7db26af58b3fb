// Findings go through clang-tidy's context, which applies NOLINT, the filters
// and WarningsAsErrors to any text.

#include "Check.h"
#include "Fortran/Analysis.h"
#include "Output/Text.h"
#include "Reporting.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;
using namespace clang::tidy;

namespace gputidy {

std::string checkFortran(const FortranCommand &Command,
                         const fortran::ModuleFolders &Modules,
                         const Job *Work) {
  Session Tidy(Work ? *Work->Filters : ClangTidyGlobalOptions(),
               Work ? Work->Options : ClangTidyOptions::getDefaults());
  Tidy.Dump = Work ? Work->Dump : Stage::None;
  FileManager Files({});
  SourceManager Sources(Tidy.Engine, Files);

  if (const OptionalFileEntryRef Main = Files.getOptionalFileRef(Command.File))
    Sources.setMainFileID(Sources.createFileID(*Main, {}, SrcMgr::C_User));
  Tidy.Context.setSourceManager(&Sources);
  Tidy.Context.setCurrentFile(Command.File);

  Choice On;
  for (const Check &Which : allChecks())
    if (Work && Tidy.Context.isCheckEnabled(Which.Name))
      On.add(Which, Work->Options.CheckOptions);
  On.Options.adopt(Command.Target);
  SourceLocation Skipped;
  bool IsAnalysed = On.Selected.empty();
  auto Analyse = [&](const fortran::Program &Source) {
    IsAnalysed = true;
    if (!Source.Broken.empty())
      Skipped = Source.Broken[0]->Loc;
    Trace Run;
    Run.WantsPlaces = true;
    fortran::analyse(Source, On.Options, Run);
    runChecks(Run, On.Options, On.Selected);
    Tidy.survey(Run, Sources);
    for (const Selection &Next : On.Selected)
      show(Next, Tidy.Context, Sources);
  };
  std::vector<fortran::ParseError> Found = fortran::parse(
      Command, Modules, Sources,
      IsAnalysed ? llvm::function_ref<void(const fortran::Program &)>()
                 : Analyse);
  if (Found.empty() && Skipped.isValid())
    Found.push_back(
        {Skipped, "this uses a coarray or a name that is not resolved"});
  std::vector<Diagnostic> Errors;
  for (const auto &[Loc, Message] : Found) {
    Diagnostic &New = Errors.emplace_back(failure(Message));
    if (Loc.isValid())
      New.Message = {Message, Sources, Loc};
  }
  // An error with no place says that nothing was analysed.
  if (!IsAnalysed && !Errors.empty() && !Errors[0].Message.FilePath.empty())
    Errors.insert(Errors.begin(), failure(shownPlace(Errors[0].Message) + ": " +
                                          Errors[0].Message.Message));
  return Tidy.results(Errors);
}

} // namespace gputidy
