#include "Workers.h"
#include "clang/Tooling/DiagnosticsYaml.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MemoryBuffer.h"
#include <csignal>
#include <cstring>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using clang::tooling::TranslationUnitDiagnostics;

namespace gputidy {
namespace {

struct Worker {
  size_t Job;
  /// A file in memory that the worker writes its result to.
  int Result;
};

} // namespace

[[noreturn]] static void work(const Job &Work, const CommandLine &Given,
                              int Result) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  TranslationUnitDiagnostics Found = {Work.File, run(Work, Given.Filters)};
  raw_fd_ostream Out(Result, /*shouldClose=*/false);
  yaml::Output Yaml(Out);
  Yaml << Found;
  Out.flush();
  _exit(Out.has_error() ? 1 : 0);
}

static std::vector<Diagnostic> collect(const Worker &Done, int Status) {
  if (WIFSIGNALED(Status))
    return {
        failure(Twine("the analysis stopped: ") + strsignal(WTERMSIG(Status)))};
  const ErrorOr<std::unique_ptr<MemoryBuffer>> Text =
      MemoryBuffer::getOpenFile(Done.Result, "result", -1);
  if (WEXITSTATUS(Status) != 0 || !Text)
    return {failure("the analysis stopped with an internal error")};
  TranslationUnitDiagnostics Found;
  yaml::Input Yaml((*Text)->getBuffer());
  Yaml >> Found;
  if (Yaml.error())
    return {failure("the analysis gave a result that cannot be read")};
  return Found.Diagnostics;
}

std::vector<std::vector<Diagnostic>>
runAll(ArrayRef<Job> Jobs, const CommandLine &Given,
       function_ref<void(const Job &)> Finished) {
  // A caller that ignores SIGCHLD would leave nothing to wait for.
  std::signal(SIGCHLD, SIG_DFL);
  std::vector<std::vector<Diagnostic>> Results(Jobs.size());
  std::map<pid_t, Worker> Running;
  for (size_t Next = 0; Next < Jobs.size() || !Running.empty();) {
    if (Next < Jobs.size() && Running.size() < Given.Jobs) {
      const int Result = memfd_create("gpu-tidy", 0);
      const pid_t Child = Result < 0 ? -1 : fork();
      if (Child == 0)
        work(Jobs[Next], Given, Result);
      if (Child > 0) {
        Running.emplace(Child, Worker{Next, Result});
      } else {
        Results[Next] = {failure("cannot start a process: " + sys::StrError())};
        close(Result);
      }
      ++Next;
      continue;
    }
    int Status = 0;
    const auto Done = Running.extract(sys::RetryAfterSignal(-1, wait, &Status));
    if (!Done)
      continue;
    Results[Done.mapped().Job] = collect(Done.mapped(), Status);
    close(Done.mapped().Result);
    Finished(Jobs[Done.mapped().Job]);
  }
  return Results;
}

} // namespace gputidy
