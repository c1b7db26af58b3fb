// Parses each Fortran file once, after the files whose modules it uses.

#include "../Fortran.h"
#include "Check.h"
#include "Output/Text.h"
#include "Parsed.h"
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
        const CommandLine &Given, const Installation &Own, Cache &Store,
        Programs &Saved, function_ref<void(const Job &)> Finished)
      : Files(Files), Scratch(Scratch), Own(Own), Store(Store), Saved(Saved),
        Finished(Finished), Pool(Given.Allowed), Results(Files.size()),
        Parses(Files.size()), Users(Files.size()) {}

  std::vector<Outcome> run();

private:
  std::string folderOf(size_t Index) const {
    return (Scratch + "/" + Twine(Index)).str();
  }
  void start(size_t Index);
  void parse(size_t Index, ArrayRef<size_t> Needed, raw_ostream &Out) const;
  void receive(size_t Index, Expected<Record> Entry);
  void explain(std::string &Message, size_t Index) const;
  void finish(size_t Index, FileResult Result, uint64_t Checksum = 0);

  ArrayRef<FortranFile> Files;
  StringRef Scratch;
  const Installation &Own;
  Cache &Store;
  Programs &Saved;
  function_ref<void(const Job &)> Finished;
  Workers Pool;
  std::vector<Outcome> Results;
  std::vector<Parsed> Parses;
  /// The files whose modules are in their folders.
  DenseSet<size_t> OnDisk;
  std::vector<std::vector<size_t>> Users;
  /// How many files each still waits for.
  std::vector<size_t> Awaited;
};

} // namespace

/// Runs in a worker.
void Round::parse(size_t Index, ArrayRef<size_t> Needed,
                  raw_ostream &Out) const {
  fortran::ModuleFolders Modules = {
      Own.Prefix + "/share/gpu-tidy/flang", {}, folderOf(Index)};
  for (const size_t Provider : Needed)
    Modules.Used.push_back(folderOf(Provider));
  std::ignore = sys::fs::create_directory(Modules.Own);
  Observations Seen;
  Parsed Result = {
      checkFortran(Files[Index].Command, Modules, Files[Index].Work, Seen)};
  Result.readModulesFrom(Modules.Own);
  const std::string Payload = Result.write();
  Record Entry = {Payload};
  // The key stands for the module files.
  for (const auto &[Question, Answer] : Seen)
    if (!Question.drop_front().starts_with(Scratch))
      Entry.Observed.emplace_back(Question, Answer);
  Entry.write(Out);
}

void Round::receive(size_t Index, Expected<Record> Entry) {
  if (!Entry)
    return finish(Index, {{failure(toString(Entry.takeError()))}});
  Parses[Index] = Parsed::read(Entry->Payload).value_or(Parsed());
  finish(Index,
         readResult(std::exchange(Parses[Index].Result, {}),
                    Files[Index].Command.File),
         Entry->Checksum);
}

void Round::start(size_t Index) {
  SetVector<size_t> Needed(from_range, Files[Index].Needs);
  std::vector<const Parsed *> Used;
  for (size_t Next = 0; Next < Needed.size(); ++Next) {
    Needed.insert_range(Files[Needed[Next]].Needs);
    Used.push_back(&Parses[Needed[Next]]);
  }
  const std::string Key = keyOf(Files[Index], Used);
  if (std::optional<Record> Cached = Store.find(Key))
    return receive(Index, std::move(*Cached));
  Results[Index].IsCached = false;
  for (const size_t Provider : Needed)
    if (Error Failure =
            OnDisk.insert(Provider).second
                ? Parses[Provider].writeModulesTo(folderOf(Provider))
                : Error::success()) {
      OnDisk.erase(Provider);
      return receive(Index, std::move(Failure));
    }
  OnDisk.insert(Index);
  Pool.add({[this, Index, Providers = Needed.takeVector()](raw_ostream &Out) {
              parse(Index, Providers, Out);
            },
            [this, Index, Key](Task::Output Written) {
              receive(Index, Store.keep(Key, std::move(Written)));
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

void Round::finish(size_t Index, FileResult Result, uint64_t Checksum) {
  // The file that includes it reports the errors that count.
  if (Files[Index].IsIncluded && Result.hasErrors())
    Result = {};
  for (Diagnostic &Next : make_filter_range(Result.Found, isFailure))
    explain(Next.Message.Message, Index);
  if (Files[Index].Work)
    Saved.take({Files[Index].Work}, Checksum, Result);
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
  }
  for (const auto [Index, File] : enumerate(Files))
    if (File.Needs.empty())
      start(Index);
  Pool.runAll();
  return std::move(Results);
}

std::vector<Outcome> runFortran(ArrayRef<Job> Jobs, const CommandLine &Given,
                                const Installation &Own, Cache &Store,
                                Programs &Saved,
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
      Round(orderByModules(Jobs, Given, Own), Scratch, Given, Own, Store, Saved,
            Finished)
          .run();
  std::ignore = sys::fs::remove_directories(Scratch);
  Results.resize(Jobs.size());
  return Results;
}

} // namespace gputidy
