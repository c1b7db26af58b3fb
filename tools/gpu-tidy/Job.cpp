#include "Job.h"
#include "Command/Dialect.h"
#include "Configuration.h"
#include "clang-tidy/ClangTidy.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/FileSystem.h"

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
  Job Work = {File.File, File.Directory, {}, {}};
  if (llvm::Error Failure =
          configurationFor(File.File, Given).moveInto(Work.Options))
    return Failure;
  std::vector<std::string> Arguments;
  for (const std::vector<std::string> &Part :
       {Work.Options.ExtraArgsBefore.value_or(Arguments), Given.ExtraBefore,
        File.Arguments, Given.ExtraAfter,
        Work.Options.ExtraArgs.value_or(Arguments)})
    llvm::append_range(Arguments, Part);
  Expected<Flags> Read = readFlags(File.Compiler, Arguments, File.Directory);
  if (!Read)
    return Read.takeError();
  if (llvm::Error Failure = translate(*Read, File.File, File.Directory, Own)
                                .moveInto(Work.Command))
    return Failure;
  return Work;
}

namespace {

class CheckAction : public ASTFrontendAction {
public:
  CheckAction(ClangTidyASTConsumerFactory &Checks, Questions &Asked)
      : Checks(Checks), Asked(Asked) {}

protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    // After a missing header, later errors still tell which functions are
    // whole.
    Compiler.getDiagnostics().setFatalsAsError(true);
    adoptDialect(Compiler.getPreprocessor(), Asked);
    return Checks.createASTConsumer(Compiler, File);
  }

private:
  ClangTidyASTConsumerFactory &Checks;
  Questions &Asked;
};

} // namespace

static void makePathsReal(tooling::DiagnosticMessage &Step) {
  if (!Step.FilePath.empty())
    Step.FilePath = realPath(Step.FilePath);
  for (tooling::FileByteRange &Range : Step.Ranges)
    Range.FilePath = realPath(Range.FilePath);
  llvm::StringMap<tooling::Replacements> Fix;
  for (const auto &[Path, Edits] : Step.Fix)
    for (const tooling::Replacement &Edit : Edits)
      llvm::cantFail(Fix[realPath(Path)].add({realPath(Path), Edit.getOffset(),
                                              Edit.getLength(),
                                              Edit.getReplacementText()}));
  Step.Fix = std::move(Fix);
}

static void runPass(const Job &Work, ArrayRef<std::string> PassFlags,
                    const ClangTidyGlobalOptions &Filters, Questions &Asked,
                    std::vector<Diagnostic> &Into) {
  ClangTidyContext Context(
      std::make_unique<DefaultOptionsProvider>(Filters, Work.Options));
  ClangTidyDiagnosticConsumer Consumer(Context);
  auto Options = std::make_unique<DiagnosticOptions>();
  DiagnosticsEngine Engine(DiagnosticIDs::create(), *Options, &Consumer, false);
  Context.setDiagnosticsEngine(std::move(Options), &Engine);
  ClangTidyASTConsumerFactory Checks(Context);

  std::vector<std::string> Arguments = Work.Command.Arguments;
  llvm::append_range(Arguments, PassFlags);
  Arguments.push_back(Work.File);
  const auto Files =
      llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions());
  tooling::ToolInvocation Invocation(
      Arguments, std::make_unique<CheckAction>(Checks, Asked), Files.get());
  Invocation.setDiagnosticConsumer(&Consumer);
  bool IsExplained = Invocation.run();
  for (ClangTidyError &Next : Consumer.take()) {
    if (Next.DiagLevel == Diagnostic::Error) {
      Next.DiagnosticName = FailureName;
      IsExplained = true;
    } else if (Next.IsWarningAsError && Next.DiagLevel == Diagnostic::Warning) {
      Next.DiagLevel = Diagnostic::Error;
    }
    makePathsReal(Next.Message);
    llvm::for_each(Next.Notes, makePathsReal);
    Into.push_back(Next);
  }
  if (!IsExplained)
    Into.push_back(failure("Clang could not be run on it"));
}

std::vector<Diagnostic> run(const Job &Work,
                            const ClangTidyGlobalOptions &Filters) {
  if (const std::error_code Failure =
          llvm::sys::fs::set_current_path(Work.Directory))
    return {failure("cannot enter the folder of its command, '" +
                    Work.Directory + "': " + Failure.message())};
  std::vector<Diagnostic> Found;
  Questions Asked;
  if (!Work.Command.IsCuda) {
    runPass(Work, {}, Filters, Asked, Found);
    return Found;
  }
  // The host pass sees kernels too, all but what is under __CUDA_ARCH__.
  runPass(Work, {"--cuda-host-only"}, Filters, Asked, Found);
  if (Asked.AboutCudaArch)
    runPass(Work, {"--cuda-device-only"}, Filters, Asked, Found);
  return Found;
}

} // namespace gputidy
