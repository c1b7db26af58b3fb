#include "Parse/ErrorFilter.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace gputidy {

namespace {

class ErrorFilter : public DiagnosticConsumer {
public:
  ErrorFilter(DiagnosticsEngine &Engine,
              std::function<bool(const Diagnostic &)> Keeps)
      : Target(*Engine.getClient()), Owned(Engine.takeClient()),
        Keeps(std::move(Keeps)) {}

  void BeginSourceFile(const LangOptions &Language,
                       const Preprocessor *PP) override {
    Target.BeginSourceFile(Language, PP);
  }
  void EndSourceFile() override { Target.EndSourceFile(); }
  void finish() override { Target.finish(); }

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (Level != DiagnosticsEngine::Note)
      Withholding = Level >= DiagnosticsEngine::Error && !Keeps(Info);
    if (Withholding)
      return;
    Target.HandleDiagnostic(Level, Info);
    NumErrors = Target.getNumErrors();
    NumWarnings = Target.getNumWarnings();
  }

private:
  DiagnosticConsumer &Target;
  std::unique_ptr<DiagnosticConsumer> Owned;
  std::function<bool(const Diagnostic &)> Keeps;
  bool Withholding = false;
};

class ErrorFlattener : public ErrorFilter {
public:
  explicit ErrorFlattener(DiagnosticsEngine &Engine)
      : ErrorFilter(Engine, [](const Diagnostic &) { return true; }) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (!Info.hasSourceManager() ||
        !isDeepInMacros(Info.getLocation(), Info.getSourceManager())) {
      ErrorFilter::HandleDiagnostic(Level, Info);
      return;
    }
    SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    const DiagnosticStorage NoRanges = {};
    ErrorFilter::HandleDiagnostic(
        Level,
        Diagnostic(Info.getDiags(),
                   Info.getSourceManager().getFileLoc(Info.getLocation()),
                   Info.getID(), NoRanges, Message));
  }
};

} // namespace

bool isDeepInMacros(SourceLocation Loc, const SourceManager &SM) {
  constexpr unsigned MaxLevels = 100;
  for (unsigned Level = 0; Level < MaxLevels && Loc.isMacroID(); ++Level)
    Loc = SM.getImmediateMacroCallerLoc(Loc);
  return Loc.isMacroID();
}

void flattenDeepErrors(DiagnosticsEngine &Engine) {
  Engine.setClient(new ErrorFlattener(Engine));
}

void filterErrors(DiagnosticsEngine &Engine,
                  std::function<bool(const Diagnostic &)> Keeps) {
  Engine.setClient(new ErrorFilter(Engine, std::move(Keeps)));
}

} // namespace gputidy
