#include "Inputs.h"
#include "Command/Translation.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gputidy {

constexpr StringLiteral DatabaseName = "compile_commands.json";

std::string realPath(StringRef Path, StringRef Directory) {
  SmallString<128> Absolute(Path);
  if (!Directory.empty())
    sys::path::make_absolute(Directory, Absolute);
  SmallString<128> Real;
  if (!sys::fs::real_path(Absolute, Real))
    return Real.str().str();
  if (!sys::fs::make_absolute(Absolute))
    sys::path::remove_dots(Absolute, /*remove_dot_dot=*/true);
  return Absolute.str().str();
}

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
  if (Error Invalid =
          json::parse(json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text))
              .takeError())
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
  for (; !Path.empty(); Path = sys::path::parent_path(Path))
    for (const StringRef Folder : {"/", "/build/"})
      if (const std::string Candidate = (Path + Folder + DatabaseName).str();
          sys::fs::exists(Candidate))
        return Candidate;
  return "";
}

static bool isSource(StringRef File) {
  return !languageOf(File).empty() && !isHeader(File);
}

static void listSources(StringRef Folder, std::vector<Input> &Into) {
  std::vector<std::string> Files;
  std::error_code Failure;
  for (sys::fs::recursive_directory_iterator Next(Folder, Failure, false), End;
       Next != End && !Failure; Next.increment(Failure)) {
    const std::string &Path = Next->path();
    if (sys::path::filename(Path).starts_with(".") ||
        sys::fs::exists(Path + "/CMakeCache.txt"))
      Next.no_push();
    else if (isSource(Path) && sys::fs::is_regular_file(Path))
      Files.push_back(realPath(Path));
  }
  sort(Files);
  for (const std::string &File : Files)
    Into.push_back({File, realPath(".")});
  if (Failure)
    Into.push_back({Folder.str(), "", "", {}, Failure.message()});
}

/// A file that the database lacks takes the flags of its nearest neighbour.
static Input borrowCommand(Input File, ArrayRef<Input> Entries) {
  auto Likeness = [&](const Input &Other) {
    const auto Common = std::ranges::mismatch(File.File, Other.File).in1;
    return std::pair(languageOf(Other.File) == languageOf(File.File),
                     Common - File.File.begin());
  };
  const auto *Nearest = std::ranges::max_element(Entries, {}, Likeness);
  if (Nearest != Entries.end()) {
    File.Directory = Nearest->Directory;
    File.Arguments = Nearest->Arguments;
    if (!Likeness(*Nearest).first)
      append_values(File.Arguments, "-x", languageOf(File.File).str());
  }
  return File;
}

static void addPath(const std::string &Path, ArrayRef<Input> Entries,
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
  if (IsFolder)
    listSources(Path, Into);
  else
    Into.push_back({Path, realPath(".")});
  for (Input &File : drop_begin(Into, Before))
    File = borrowCommand(std::move(File), Entries);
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
      addPath(realPath(Path), Entry->second, Inputs);
  }
  if (Inputs.empty())
    return createStringError("found no C, C++ or CUDA file to analyse");

  for (Input &File : Inputs) {
    if (const std::error_code Missing =
            sys::fs::access(File.File, sys::fs::AccessMode::Exist))
      File.Problem = Missing.message();
    append_range(File.Arguments,
                 Given.CompilerFlags.value_or(std::vector<std::string>()));
  }
  return Inputs;
}

} // namespace gputidy
