// Parses each Fortran file once, after the files whose modules it uses.

#include "../Fortran.h"
#include "Check.h"
#include "ModuleGraph.h"
#include "Output/Text.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Signals.h"
#include <csignal>

using namespace llvm;

namespace gputidy {

namespace {

class Round {
public:
  Round(ArrayRef<FortranFile> Files, StringRef Scratch,
        const CommandLine &Given, const Installation &Own,
        function_ref<void(const Job &)> Finished)
      : Files(Files), Scratch(Scratch), Own(Own), Finished(Finished),
        Pool(Given.Allowed), Results(Files.size(), {{}, false}),
        Users(Files.size()) {}

  std::vector<Outcome> run();

private:
  std::string folderOf(size_t Index) const {
    return (Scratch + "/" + Twine(Index)).str();
  }
  void start(size_t Index);
  void explain(std::string &Message, size_t Index) const;
  void finish(size_t Index, FileResult Result);

  ArrayRef<FortranFile> Files;
  StringRef Scratch;
  const Installation &Own;
  function_ref<void(const Job &)> Finished;
  Workers Pool;
  std::vector<Outcome> Results;
  std::vector<std::vector<size_t>> Users;
  /// How many files each still waits for.
  std::vector<size_t> Awaited;
};

} // namespace

void Round::start(size_t Index) {
  Pool.add(
      {[this, Index](raw_ostream &Out) {
         fortran::ModuleFolders Modules = {
             Own.Prefix + "/share/gpu-tidy/flang", {}, folderOf(Index)};
         SetVector<size_t> Reached(from_range, Files[Index].Needs);
         for (size_t Next = 0; Next < Reached.size(); ++Next) {
           Reached.insert_range(Files[Reached[Next]].Needs);
           Modules.Used.push_back(folderOf(Reached[Next]));
         }
         std::ignore = sys::fs::create_directory(Modules.Own);
         Out << checkFortran(Files[Index].Command, Modules, Files[Index].Work);
       },
       [this, Index](Task::Output Written) {
         finish(Index,
                Written ? readResult((*Written)->getBuffer(),
                                     Files[Index].Command.File)
                        : FileResult{{failure(toString(Written.takeError()))}});
       }});
}

constexpr StringLiteral Because = "because of ";

/// Along a chain of modules, only the first cause is of use.
static std::string rootCause(const clang::tooling::DiagnosticMessage &Error,
                             StringRef File) {
  const StringRef Text = Error.Message;
  if (Text.contains(Because))
    return Text.split(Because).second.str();
  if (!Error.FilePath.empty())
    return shownPlace(Error) + ": " + Error.Message;
  return Text.starts_with(shownPath(File))
             ? Error.Message
             : shownPath(File) + ": " + Error.Message;
}

constexpr StringLiteral NotFound = "' is not found";

/// Errors in a file that this one needs leave a module, or some of its names,
/// missing.
void Round::explain(std::string &Message, size_t Index) const {
  StringRef Module = StringRef(Message).rsplit("module '").second;
  const bool IsMissing = Module.consume_back(NotFound);
  // These are causes themselves.
  if (!IsMissing && (StringRef(Message).ends_with(NotFound) ||
                     StringRef(Message).contains("#error")))
    return;
  for (const size_t Needed : Files[Index].Needs) {
    const auto Cause = find_if(Results[Needed].Found, isFailure);
    const FortranCommand &Provider = Files[Needed].Command;
    if (Cause != Results[Needed].Found.end() &&
        (IsMissing ? is_contained(scanModules(Provider).Provided, Module)
                   : StringRef(Cause->Message.Message).contains(NotFound))) {
      Message += ((IsMissing ? ", " : ", perhaps ") + Because +
                  rootCause(Cause->Message, Provider.File))
                     .str();
      return;
    }
  }
}

void Round::finish(size_t Index, FileResult Result) {
  // The file that includes it reports the errors that count.
  if (Files[Index].IsIncluded && Result.hasErrors())
    Result = {};
  for (Diagnostic &Next : make_filter_range(Result.Found, isFailure))
    explain(Next.Message.Message, Index);
  Results[Index].append(std::move(Result));
  if (Files[Index].Work)
    Finished(*Files[Index].Work);
  for (const size_t User : Users[Index])
    if (--Awaited[User] == 0)
      start(User);
}

std::vector<Outcome> Round::run() {
  for (const auto [Index, File] : enumerate(Files)) {
    Awaited.push_back(File.Needs.size());
    for (const size_t Needed : File.Needs)
      Users[Needed].push_back(Index);
    if (File.Needs.empty())
      start(Index);
  }
  Pool.runAll();
  return std::move(Results);
}

std::vector<Outcome> runFortran(ArrayRef<Job> Jobs, const CommandLine &Given,
                                const Installation &Own,
                                function_ref<void(const Job &)> Finished) {
  static SmallString<128> Scratch;
  if (const std::error_code Failure =
          sys::fs::createUniqueDirectory("gpu-tidy-modules", Scratch))
    return {Jobs.size(),
            {{{failure("cannot make a folder for module files: " +
                       Failure.message())}},
             false}};
  // The workers change their working directory.
  std::ignore = sys::fs::make_absolute(Scratch);
  sys::SetInterruptFunction([] {
    std::ignore = sys::fs::remove_directories(Scratch);
    std::raise(SIGINT);
  });
  std::vector<Outcome> Results =
      Round(orderByModules(Jobs, Given, Own), Scratch, Given, Own, Finished)
          .run();
  std::ignore = sys::fs::remove_directories(Scratch);
  Results.resize(Jobs.size());
  return Results;
}

} // namespace gputidy
