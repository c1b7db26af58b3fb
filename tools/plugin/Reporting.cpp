#include "Reporting.h"
#include "Parse/ErrorFilter.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;
using namespace clang::tidy;

namespace gputidy {

void Choice::add(const Check &Which, const OptionMap &Given) {
  // Only Strict differs from check to check. Another option that is set for one
  // check holds for all, so the general forms must not undo it.
  Settings Own;
  llvm::consumeError(readOptions(Given, Which.Name, Own));
  for (const Option &Known : allOptions())
    if (Selected.empty() ||
        Given.contains((Which.Name + "." + Known.Name).str()))
      llvm::cantFail(Known.set(Known.Print(Own), Options));
  Selected.push_back({&Which, Own.Strict});
}

void showGaps(const Trace &Run, ClangTidyContext &Context, StringRef Check,
              const Locations &Places) {
  for (const SkippedCode &Cut : Run.Skipped)
    Context.diag(Check, Places[Cut.Loc], "%0", DiagnosticIDs::Remark)
        << Cut.Function + (Cut.By ? " is analysed only in part: the analysis "
                                    "stops at the limit of " +
                                        Cut.By->What.str()
                                  : " is skipped, since it has errors");
}

/// Leaves out the expansions of a library's macros that only pass code on.
static SourceLocation skipLibraryMacros(SourceLocation Loc,
                                        const SourceManager &SM) {
  if (isDeepInMacros(Loc, SM))
    return SM.getFileLoc(Loc);
  for (SourceLocation Parameter; SM.isMacroArgExpansion(Loc, &Parameter) &&
                                 SM.isInSystemMacro(Parameter);)
    Loc = SM.getImmediateSpellingLoc(Loc);
  return Loc;
}

void show(const Selection &Of, ClangTidyContext &Context,
          const Locations &Places) {
  const SourceManager &SM = Places.SM;
  for (const Finding &Found : Of.Shown) {
    // clang-tidy drops what points into a system macro, such as INT_MAX.
    SourceLocation Loc = Places[Found.Loc];
    while (Loc.isMacroID() &&
           (SM.isInSystemMacro(Loc) ||
            SM.isWrittenInBuiltinFile(SM.getSpellingLoc(Loc))))
      Loc = SM.getImmediateMacroCallerLoc(Loc);
    {
      const DiagnosticBuilder Warning =
          Context.diag(Of.Which->Name, skipLibraryMacros(Loc, SM), "%0");
      Warning << Found.Message;
      if (!isDeepInMacros(Loc, SM))
        Warning << Places.tokens(Found.Range);
      if (Found.Fix)
        Warning << FixItHint::CreateReplacement(
            Places.characters(Found.Fix->Range), Found.Fix->Text);
    }
    for (const Note &Step : Found.Notes)
      Context.diag(Of.Which->Name, skipLibraryMacros(Places[Step.Loc], SM),
                   "%0", DiagnosticIDs::Note)
          << Step.Message;
  }
}

} // namespace gputidy
