#include "Lint.h"
#include "Fortran.h"
#include "Schedule.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gputidy {

namespace {

class Linter {
public:
  Linter(const CommandLine &Given, const Installation &Own)
      : Given(Given), Own(Own), Found(Given, Own) {}

  ExitStatus run();

private:
  std::vector<Job> plan(ArrayRef<Input> Inputs);
  std::vector<Outcome> analyse(ArrayRef<Job> Jobs, Cache &Store);
  void retryInIncluder(const Job &Header, Outcome &Result, Cache &Store);

  const CommandLine &Given;
  const Installation &Own;
  Results Found;
};

} // namespace

std::vector<Job> Linter::plan(ArrayRef<Input> Inputs) {
  std::vector<Job> Jobs;
  StringSet<> Planned;
  for (const Input &File : Inputs) {
    Found.count(File.File);
    Expected<Job> Work = prepare(File, Given, Own);
    if (!Work)
      Found.fail(File.File, "is not analysed", toString(Work.takeError()));
    else if (Planned.insert(Pass{&*Work}.key()).second)
      Jobs.push_back(std::move(*Work));
  }
  std::ranges::stable_partition(Jobs,
                                [](const Job &Work) { return !Work.Fortran; });
  return Jobs;
}

std::vector<Outcome> Linter::analyse(ArrayRef<Job> Jobs, Cache &Store) {
  const bool ShowsProgress = !Given.Quiet && errs().is_displayed();
  constexpr StringLiteral ClearLine = "\r\033[K";
  size_t Done = 0;
  auto Finished = [&](const Job &Work) {
    if (ShowsProgress)
      errs() << ClearLine << ++Done << '/' << Jobs.size() << ' '
             << sys::path::filename(Work.File);
  };
  const ArrayRef<Job> InC =
      Jobs.take_until([](const Job &Work) { return Work.Fortran.has_value(); });
  std::vector<Outcome> All = runAll(InC, Store, Given.Allowed, Finished);
  if (InC.size() < Jobs.size())
    append_range(All,
                 runFortran(Jobs.drop_front(InC.size()), Given, Own, Finished));
  if (ShowsProgress)
    errs() << ClearLine;
  for (const auto [Work, Result] : zip(Jobs, All))
    if (Given.Verbose)
      errs() << "gpu-tidy: '" << shownPath(Work.File)
             << (Result.IsCached ? "' is unchanged\n" : "' is parsed\n");
  return All;
}

static bool hasErrors(const Outcome &Result) {
  return any_of(Result.Found, [](const Diagnostic &Next) {
    return Next.DiagnosticName == FailureName;
  });
}

/// Many headers parse only after others, or only as C or CUDA.
void Linter::retryInIncluder(const Job &Header, Outcome &Result, Cache &Store) {
  const std::optional<Input> Source = findIncluder(Header.File, Given);
  const std::optional<Job> Work =
      Source ? expectedToStdOptional(prepare(*Source, Given, Own))
             : std::nullopt;
  if (!Work)
    return;
  Outcome Whole = analyse(*Work, Store).front();
  if (hasErrors(Whole))
    return;
  auto IsInHeader = [&](const Sources::Step &At) {
    return At.FilePath == Header.File;
  };
  erase_if(Whole.Found, [&](const Diagnostic &Next) {
    return !IsInHeader(Next.Message) && none_of(Next.Notes, IsInHeader);
  });
  Result = std::move(Whole);
}

/// The usual folder is no more than an offer: a run goes on without it.
static Expected<Cache> openCache(const CommandLine &Given,
                                 const Installation &Own) {
  if (Given.UsesCache && !Given.CacheFolder.empty())
    return Cache::open(Given.CacheFolder, Given.CacheBytes, Own.Program);
  SmallString<128> Usual;
  if (!Given.UsesCache || !sys::path::cache_directory(Usual))
    return Cache();
  return expectedToStdOptional(Cache::open((Usual + "/gpu-tidy").str(),
                                           Given.CacheBytes, Own.Program))
      .value_or(Cache());
}

static Error exportCommands(ArrayRef<Job> Jobs, StringRef Path) {
  json::Array Entries;
  for (const Job &Work : Jobs) {
    if (Work.Fortran)
      continue;
    json::Array Words(Pass{&Work}.arguments(/*WithProjectPaths=*/true));
    Words.push_back(Work.File);
    Entries.push_back(
        json::Object{{"directory", sys::path::parent_path(Work.File)},
                     {"file", Work.File},
                     {"arguments", std::move(Words)}});
  }
  return writeToOutput(Path, [&](raw_ostream &Out) {
    json::OStream(Out, 2).value(std::move(Entries));
    return Error::success();
  });
}

ExitStatus Linter::run() {
  if (Error Failure = Found.prepare())
    return complain(std::move(Failure));
  Expected<std::vector<Input>> Inputs = findInputs(Given);
  if (!Inputs)
    return complain(Inputs.takeError());
  const std::vector<Job> Jobs = plan(*Inputs);
  if (!Given.ExportCommands.empty()) {
    Error Failure = exportCommands(Jobs, Given.ExportCommands);
    return Failure             ? complain(std::move(Failure))
           : Found.hasFailed() ? NotAnalysed
                               : Clean;
  }
  Expected<Cache> Store = openCache(Given, Own);
  if (!Store)
    return complain(Store.takeError());
  std::vector<Outcome> All = analyse(Jobs, *Store);
  if (Own.CudaPath.empty() && !Given.Quiet &&
      any_of(All, [](const Outcome &Next) { return Next.UsesBuiltinCuda; }))
    errs() << "gpu-tidy: found no CUDA toolkit, so it uses its built-in "
              "declarations; name a toolkit with --cuda-path\n";
  for (auto [Work, Result] : zip(Jobs, All)) {
    if (isHeader(Work.File) && hasErrors(Result))
      retryInIncluder(Work, Result, *Store);
    Found.absorb(Work, std::move(Result.Found));
  }
  return Found.deliver();
}

ExitStatus lint(const CommandLine &Given, const Installation &Own) {
  return Linter(Given, Own).run();
}

} // namespace gputidy
