// Findings go through clang-tidy's context, which applies NOLINT, the filters
// and WarningsAsErrors to any text.

#include "Check.h"
#include "Fortran/Analysis.h"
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
  auto Analyse = [&](const fortran::Program &Source) {
    Trace Run;
    fortran::analyse(Source, On.Options, Run);
    runChecks(Run, On.Options, On.Selected);
    showGaps(Run, Tidy.Context, On.Selected[0].Which->Name);
    for (const Selection &Next : On.Selected)
      show(Next, Tidy.Context, Sources);
  };
  std::vector<Diagnostic> Errors;
  for (const auto &[Loc, Message] :
       fortran::parse(Command, Modules, Sources,
                      On.Selected.empty()
                          ? llvm::function_ref<void(const fortran::Program &)>()
                          : Analyse)) {
    Diagnostic &New = Errors.emplace_back(failure(Message));
    if (Loc.isValid())
      New.Message = {Message, Sources, Loc};
  }
  return Tidy.results(Command.File, Errors);
}

} // namespace gputidy
