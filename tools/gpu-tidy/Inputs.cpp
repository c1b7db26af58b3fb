#include "Inputs.h"
#include "Command/Fortran.h"
#include "Command/Translation.h"
#include "Output/Sources.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gputidy {

constexpr StringLiteral DatabaseName = "compile_commands.json";

static Expected<std::vector<Input>> readDatabase(const std::string &Path) {
  auto Fail = [&](const Twine &Why) {
    return createStringError("cannot use the compilation database '" + Path +
                             "': " + Why);
  };
  const ErrorOr<std::unique_ptr<MemoryBuffer>> File =
      MemoryBuffer::getFile(Path);
  if (!File)
    return Fail(File.getError().message());
  // Clang's reader takes a file that is cut short for a shorter one.
  StringRef Text = (*File)->getBuffer();
  Text.consume_front("\xEF\xBB\xBF");
  if (Error Invalid = json::parse(asText(Text)).takeError())
    return Fail(toString(std::move(Invalid)));
  std::string Why;
  const auto Database = clang::tooling::JSONCompilationDatabase::loadFromBuffer(
      Text, Why, clang::tooling::JSONCommandLineSyntax::Gnu);
  if (!Database)
    return Fail(Why);

  std::vector<Input> Entries;
  for (const clang::tooling::CompileCommand &Entry :
       Database->getAllCompileCommands()) {
    const std::string Directory =
        realPath(Entry.Directory, sys::path::parent_path(realPath(Path)));
    Input &Next = Entries.emplace_back(
        Input{realPath(Entry.Filename, Directory), Directory});
    const ArrayRef<std::string> Words =
        ArrayRef(Entry.CommandLine)
            .drop_front(skipLaunchers(Entry.CommandLine));
    if (!Words.empty()) {
      Next.Compiler = Words.front();
      Next.Arguments = Words.drop_front().vec();
    }
  }
  return Entries;
}

/// The database in the folder of Path or one above, or in its `build`.
static std::string databaseAbove(StringRef Path) {
  for (; !Path.empty(); Path = sys::path::parent_path(Path)) {
    for (const StringRef Folder : {"/", "/build/"})
      if (const std::string Candidate = (Path + Folder + DatabaseName).str();
          sys::fs::exists(Candidate))
        return Candidate;
    // What lies above a checkout is another project's.
    if (sys::fs::is_directory(Path + "/.git"))
      break;
  }
  return "";
}

static bool isSource(StringRef File) {
  return isFortran(File) || (!languageOf(File).empty() && !isHeader(File));
}

/// A source that another one includes is analysed as part of that.
static void listSources(StringRef Folder, Project &Around,
                        std::vector<Input> &Into) {
  std::vector<std::string> Files;
  if (Error Failure = listFiles(Folder, Files))
    Into.push_back({Folder.str(), "", "", {}, toString(std::move(Failure))});
  erase_if(Files, isHeader);
  StringSet<> Included;
  for (std::string &File : Files) {
    File = realPath(File);
    if (!Included.contains(File) && !isFortran(File))
      Included.insert_range(Around.guess(File).Included.keys());
  }
  for (const std::string &File : Files)
    if (!Included.contains(File))
      Into.push_back({File, realPath(".")});
}

/// A file that the database lacks takes the flags of its nearest neighbour.
static Input borrowCommand(Input File, ArrayRef<Input> Entries) {
  auto Likeness = [&](const Input &Other) {
    const auto Common = std::ranges::mismatch(File.File, Other.File).in1;
    return std::pair(languageOf(Other.File) == languageOf(File.File),
                     Common - File.File.begin());
  };
  const auto *Nearest = std::ranges::max_element(Entries, {}, Likeness);
  if (Nearest != Entries.end() &&
      isFortran(Nearest->File) == isFortran(File.File)) {
    File.Directory = Nearest->Directory;
    File.Arguments = Nearest->Arguments;
    if (!Likeness(*Nearest).first)
      append_values(File.Arguments, "-x", languageOf(File.File).str());
  }
  return File;
}

static void addPath(const std::string &Path, ArrayRef<Input> Entries,
                    StringMap<std::shared_ptr<Project>> &Projects,
                    std::vector<Input> &Into) {
  const size_t Before = Into.size();
  const bool IsFolder = sys::fs::is_directory(Path);
  for (const Input &Entry : Entries)
    if (IsFolder ? StringRef(Entry.File).starts_with(Path + "/") &&
                       isSource(Entry.File)
                 : Entry.File == Path)
      Into.push_back(Entry);
  if (Into.size() > Before)
    return;
  const std::string Root = projectRoot(Path);
  const std::shared_ptr<Project> Around =
      Projects.try_emplace(Root, std::make_shared<Project>(Root)).first->second;
  if (IsFolder)
    listSources(Path, *Around, Into);
  else
    Into.push_back({Path, realPath(".")});
  for (Input &File : drop_begin(Into, Before)) {
    File = borrowCommand(std::move(File), Entries);
    File.Around = Around;
  }
}

/// Deals the files out in the order of their names, which is the same on every
/// machine.
static void keepShard(std::vector<Input> &Inputs, const Shard &Own) {
  std::map<std::string, size_t> Numbers;
  for (const Input &File : Inputs)
    Numbers[File.File];
  for (auto [Number, Entry] : enumerate(Numbers))
    Entry.second = Number;
  erase_if(Inputs, [&](const Input &File) {
    return Numbers[File.File] % Own.Count != Own.Number - 1;
  });
}

Expected<std::vector<Input>> findInputs(const CommandLine &Given) {
  std::string Named = Given.Database;
  if (sys::fs::is_directory(Named))
    Named += ("/" + DatabaseName).str();
  if (Given.Paths.empty() && Named.empty())
    return createStringError("name the files or folders to analyse, or a "
                             "compilation database with -p; see --help");

  std::vector<Input> Inputs;
  StringMap<std::vector<Input>> Databases;
  StringMap<std::shared_ptr<Project>> Projects;
  for (const std::string &Path :
       Given.Paths.empty() ? std::vector<std::string>{""} : Given.Paths) {
    const std::string Database = !Named.empty() || Given.CompilerFlags
                                     ? Named
                                     : databaseAbove(realPath(Path));
    const auto [Entry, IsNew] = Databases.try_emplace(Database);
    if (IsNew && !Database.empty())
      if (Error Failure = readDatabase(Database).moveInto(Entry->second))
        return Failure;
    if (Given.Paths.empty())
      copy_if(Entry->second, std::back_inserter(Inputs),
              [](const Input &File) { return isSource(File.File); });
    else
      addPath(realPath(Path), Entry->second, Projects, Inputs);
  }
  if (Inputs.empty())
    return createStringError(
        "found no C, C++, CUDA or Fortran file to analyse");

  keepShard(Inputs, Given.Part);
  for (Input &File : Inputs) {
    if (const std::error_code Missing =
            sys::fs::access(File.File, sys::fs::AccessMode::Exist))
      File.Problem = Missing.message();
    append_range(File.Arguments,
                 Given.CompilerFlags.value_or(std::vector<std::string>()));
  }
  return Inputs;
}

static std::vector<Input> inputsFor(std::vector<std::string> Paths,
                                    CommandLine Given) {
  Given.Paths = std::move(Paths);
  Given.Part = {};
  return expectedToStdOptional(findInputs(Given))
      .value_or(std::vector<Input>());
}

std::optional<Input> findInput(StringRef File, const CommandLine &Given) {
  const std::vector<Input> Found = inputsFor({File.str()}, Given);
  return Found.empty() ? std::nullopt : std::optional(Found.front());
}

std::vector<Input> listedFortran(const CommandLine &Given) {
  std::vector<Input> All = inputsFor({}, Given);
  erase_if(All, [](const Input &Next) { return !isFortran(Next.File); });
  return All;
}

std::optional<Input> findIncluder(StringRef Header, const CommandLine &Given) {
  const std::string Root = projectRoot(Header);
  std::vector<std::string> Files;
  consumeError(listFiles(Root, Files));
  std::ranges::stable_sort(Files, {}, [&](const std::string &File) {
    return File.begin() - std::ranges::mismatch(File, Header).in1;
  });
  Project Around(Root);
  const auto Source = find_if(Files, [&](const std::string &File) {
    return isSource(File) && !isFortran(File) &&
           Around.guess(File).Included.contains(Header);
  });
  return Source == Files.end() ? std::nullopt : findInput(*Source, Given);
}

} // namespace gputidy
