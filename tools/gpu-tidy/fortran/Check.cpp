#include "Check.h"
#include "../Session.h"
#include "FromFlang/Lowering.h"
#include "Output/Text.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;
using namespace clang::tidy;

namespace gputidy {

std::string checkFortran(const FortranCommand &Command,
                         const fortran::ModuleFolders &Modules, const Job *Work,
                         Observations &Seen) {
  Session Tidy(Work);
  FileManager Files({}, observedFileSystem(Seen));
  SourceManager Sources(Tidy.Engine, Files);

  if (const OptionalFileEntryRef Main = Files.getOptionalFileRef(Command.File))
    Sources.setMainFileID(Sources.createFileID(*Main, {}, SrcMgr::C_User));
  Tidy.useSources(Sources);

  Choice On = Tidy.choose(Command.Target);
  Location Skipped;
  bool IsAnalysed = On.Selected.empty();
  auto Analyse = [&](const fortran::Tree &Parsed) {
    IsAnalysed = true;
    if (!Parsed.Broken.empty())
      Skipped = Parsed.Broken[0]->Loc;
    ir::Program Source(On.Options, Command.File);
    fortran::lower(Parsed, On.Options, Source);
    Tidy.check(Source, On, Sources);
  };
  std::vector<fortran::ParseError> Found = fortran::parse(
      Command, Modules, Sources,
      IsAnalysed ? llvm::function_ref<void(const fortran::Tree &)>() : Analyse);
  if (Found.empty() && Skipped.isValid())
    Found.push_back(
        {Skipped, "this uses a coarray or a name that is not resolved"});
  std::vector<Diagnostic> Errors;
  for (const auto &[Loc, Message] : Found) {
    Diagnostic &New = Errors.emplace_back(failure(Message));
    if (Loc.isValid())
      New.Message = {Message, Sources, Locations(Sources)[Loc]};
  }
  // An error with no place says that nothing was analysed.
  if (!IsAnalysed && !Errors.empty() && !Errors[0].Message.FilePath.empty())
    Errors.insert(Errors.begin(), failure(shownPlace(Errors[0].Message) + ": " +
                                          Errors[0].Message.Message));
  return Tidy.results(Errors);
}

} // namespace gputidy
