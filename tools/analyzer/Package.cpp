// Offers the checks to the Static Analyzer, as the package `gpu`. They run
// their own analysis at the end of the translation unit, not the Analyzer's.

#include "Api/Declarations.h"
#include "Checks.h"
#include "Flow/Analysis.h"
#include "FromClang/Locations.h"
#include "FromClang/Lowering.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/StaticAnalyzer/Core/BugReporter/BugReporter.h"
#include "clang/StaticAnalyzer/Core/Checker.h"
#include "clang/StaticAnalyzer/Core/PathSensitive/AnalysisManager.h"
#include "clang/StaticAnalyzer/Frontend/CheckerRegistry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/StringSaver.h"

using namespace clang;
using namespace clang::ento;

namespace gputidy {

constexpr llvm::StringLiteral Package = "gpu";

/// "gpu.SizeofMismatch" for "gpu-sizeof-mismatch".
static std::string checkerName(const Check &Which) {
  std::string Name = Which.Name.drop_front(Package.size() + 1).str();
  llvm::replace(Name, '-', '_');
  return (Package + "." + llvm::convertToCamelFromSnakeCase(Name, true)).str();
}

/// The function that a report is filed under, and that `[[clang::suppress]]`
/// is looked for in.
static const Decl *functionAround(SourceLocation Loc, const DeclContext &Scope,
                                  const SourceManager &SM) {
  for (const Decl *D : Scope.decls()) {
    const SourceRange Text =
        SM.getExpansionRange(D->getSourceRange()).getAsRange();
    if (Text.isInvalid() ||
        !SM.isPointWithin(Loc, Text.getBegin(), Text.getEnd()))
      continue;
    if (const auto *Template = dyn_cast<TemplateDecl>(D))
      D = Template->getTemplatedDecl();
    if (isa_and_nonnull<FunctionDecl>(D))
      return D;
    if (const auto *Inner = dyn_cast_or_null<DeclContext>(D))
      return functionAround(Loc, *Inner, SM);
  }
  return nullptr;
}

namespace {

class GpuChecker : public Checker<check::EndOfTranslationUnit> {
public:
  void enable(const Check &Which, CheckerManager &Manager);
  void checkEndOfTranslationUnit(const TranslationUnitDecl *Unit,
                                 AnalysisManager &Manager,
                                 BugReporter &Reporter) const;

private:
  void readOptions(CheckerManager &Manager);

  Settings Options;
  std::vector<Selection> Enabled;
  std::deque<CheckerFrontend> Names;
  std::deque<BugType> Types;
};

} // namespace

void GpuChecker::readOptions(CheckerManager &Manager) {
  llvm::Error Invalid = llvm::Error::success();
  for (const Option &Known : allOptions())
    Invalid = joinErrors(
        std::move(Invalid),
        Known.set(Manager.getAnalyzerOptions().getCheckerStringOption(
                      Package, Known.Name),
                  Options));
  Invalid = joinErrors(std::move(Invalid),
                       api::readDeclarations(Options).takeError());
  DiagnosticsEngine &Engine = Manager.getPreprocessor().getDiagnostics();
  if (Invalid)
    Engine.Report(Engine.getCustomDiagID(DiagnosticsEngine::Error, "%0"))
        << toString(std::move(Invalid));
  Options.adopt(Build::fromMacros(
      Manager.getPreprocessor().getPreprocessorOpts().Macros));
}

void GpuChecker::enable(const Check &Which, CheckerManager &Manager) {
  if (Enabled.empty())
    readOptions(Manager);
  Enabled.push_back({&Which, Options.Strict});
  Names.emplace_back().enable(Manager);
  Types.emplace_back(&Names.back(), Which.Name, "GPU memory");
}

void GpuChecker::checkEndOfTranslationUnit(const TranslationUnitDecl *Unit,
                                           AnalysisManager &Manager,
                                           BugReporter &Reporter) const {
  const SourceManager &SM = Manager.getSourceManager();
  const Locations Places(SM);
  ir::Program Source(Options);
  lower(Manager.getASTContext(), Manager.getPreprocessor(), Options, {},
        Purpose::Findings, Source);
  Trace Run;
  flow::analyse(Source, Options, Run);
  std::vector<Selection> Selected = Enabled;
  runChecks(Run, Options, Selected);
  for (const auto [On, Type] : llvm::zip(Selected, Types))
    for (const Finding &Found : On.Shown) {
      const SourceLocation Loc = SM.getFileLoc(Places[Found.Loc]);
      auto Report = std::make_unique<BasicBugReport>(
          Type, Found.Message, PathDiagnosticLocation(Loc, SM));
      Report->setDeclWithIssue(functionAround(Loc, *Unit, SM));
      if (Found.Range.isValid())
        Report->addRange(Places.tokens(Found.Range));
      if (Found.Fix)
        Report->addFixItHint(FixItHint::CreateReplacement(
            Places.characters(Found.Fix->Range), Found.Fix->Text));
      for (const Note &Step : Found.Notes)
        if (Step.Loc.isValid())
          Report->addNote(Step.Message, {SM.getFileLoc(Places[Step.Loc]), SM});
      Reporter.emitReport(std::move(Report));
    }
}

static void enableCurrent(CheckerManager &Manager) {
  for (const Check &Which : allChecks())
    if (checkerName(Which) == StringRef(Manager.getCurrentCheckerName()))
      Manager.getChecker<GpuChecker>()->enable(Which, Manager);
}

extern "C" void registerGpuCheckers(CheckerRegistry &Registry) {
  static llvm::BumpPtrAllocator Arena;
  llvm::StringSaver Kept(Arena);
  Registry.addPackage(Package);
  for (const Check &Which : allChecks())
    Registry.addChecker(
        enableCurrent, [](const CheckerManager &) { return true; },
        Kept.save(checkerName(Which)),
        Kept.save("See gpu-tidy --explain=" + Which.Name));
  for (const Option &Known : allOptions())
    Registry.addPackageOption("string", Package, Known.Name,
                              Kept.save(Known.Print(Settings())),
                              Known.Expected, "released");
}

} // namespace gputidy
