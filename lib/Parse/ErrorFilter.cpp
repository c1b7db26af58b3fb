#include "Parse/ErrorFilter.h"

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

} // namespace

void filterErrors(DiagnosticsEngine &Engine,
                  std::function<bool(const Diagnostic &)> Keeps) {
  Engine.setClient(new ErrorFilter(Engine, std::move(Keeps)));
}

} // namespace gputidy
