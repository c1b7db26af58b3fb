#include "ModuleGraph.h"

using namespace llvm;

namespace gputidy {

namespace {

class Graph {
public:
  Graph(ArrayRef<Job> Jobs, const CommandLine &Given, const Installation &Own);

  void resolve(size_t Index);

  std::vector<FortranFile> Files;

private:
  const ModuleUses &scanned(StringRef File);

  void search(const std::string &Root);
  std::optional<size_t> providerOf(StringRef Module, const std::string &User);

  const CommandLine &Given;
  const Installation &Own;
  StringMap<ModuleUses> Scans;
  StringMap<std::vector<std::string>> Providers;
  StringMap<size_t> Numbers;
  StringSet<> Searched;
  /// Whether each file that has been reached is resolved to its end.
  DenseMap<size_t, bool> IsResolved;
};

} // namespace

const ModuleUses &Graph::scanned(StringRef File) {
  const auto [Entry, IsNew] = Scans.try_emplace(File);
  if (IsNew) {
    Entry->second = scanModules(File);
    for (const std::string &Module : Entry->second.Provided)
      Providers[Module].push_back(File.str());
  }
  return Entry->second;
}

Graph::Graph(ArrayRef<Job> Jobs, const CommandLine &Given,
             const Installation &Own)
    : Given(Given), Own(Own) {
  for (const Job &Work : Jobs) {
    Numbers.try_emplace(Work.File, Files.size());
    Files.push_back({*Work.Fortran, &Work});
    scanned(Work.File);
  }
}

void Graph::search(const std::string &Root) {
  std::vector<std::string> Found;
  if (Searched.insert(Root).second)
    consumeError(listFiles(Root, Found));
  for (const std::string &File : make_filter_range(Found, isFortran))
    scanned(sourcePath(File));
}

std::optional<size_t> Graph::providerOf(StringRef Module,
                                        const std::string &User) {
  const std::string Ours = realPath(Own.Prefix + "/share/gpu-tidy/modules");
  search(Ours);
  search(projectRoot(User));
  for (const Input &Listed :
       Searched.insert("").second ? listedFortran(Given) : std::vector<Input>())
    scanned(Listed.File);
  const std::vector<std::string> All = Providers.lookup(Module);
  if (All.empty())
    return std::nullopt;
  const std::string &Nearest =
      *std::ranges::max_element(All, {}, [&](StringRef File) {
        const StringRef Common = File.take_front(
            std::ranges::mismatch(File, User).in1 - File.begin());
        return std::tuple(!File.starts_with(Ours + "/"), Common.count('/'),
                          -static_cast<int64_t>(File.count('/')),
                          Numbers.contains(File) && Files[Numbers[File]].Work);
      });
  if (const auto Known = Numbers.find(Nearest); Known != Numbers.end())
    return Known->second;
  std::optional<FortranCommand> Command = translateFortran({}, Nearest, "");
  if (!StringRef(Nearest).starts_with(Ours + "/"))
    if (const std::optional<Input> File = findInput(Nearest, Given))
      if (std::optional<Job> Work =
              expectedToStdOptional(prepare(*File, Given, Own)))
        Command = Work->Fortran;
  Files.push_back({*Command});
  return Numbers[Nearest] = Files.size() - 1;
}

void Graph::resolve(size_t Index) {
  if (!IsResolved.try_emplace(Index, false).second)
    return;
  const std::string File = Files[Index].Command.File;
  for (const std::string &Module : scanned(File).Used)
    if (const std::optional<size_t> Provider = providerOf(Module, File)) {
      resolve(*Provider);
      if (IsResolved[*Provider] && !is_contained(Files[Index].Needs, *Provider))
        Files[Index].Needs.push_back(*Provider);
    }
  IsResolved[Index] = true;
}

std::vector<FortranFile> orderByModules(ArrayRef<Job> Jobs,
                                        const CommandLine &Given,
                                        const Installation &Own) {
  Graph All(Jobs, Given, Own);
  for (size_t Index = 0; Index < Jobs.size(); ++Index)
    All.resolve(Index);
  return std::move(All.Files);
}

} // namespace gputidy
