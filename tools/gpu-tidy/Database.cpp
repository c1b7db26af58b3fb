#include "Database.h"
#include "Command/NinjaBuild.h"
#include "Output/Sources.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gputidy {

constexpr StringLiteral DatabaseName = "compile_commands.json";

static Expected<std::vector<Input>> readEntries(const std::string &Path) {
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
        Input{sourcePath(Entry.Filename, Directory), Directory});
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

static std::string rootOf(ArrayRef<Input> Entries, StringRef Folder) {
  if (const std::string Home = cacheEntry(Folder, "CMAKE_HOME_DIRECTORY");
      sys::fs::is_directory(Home))
    return realPath(Home);
  StringRef Common =
      Entries.empty() ? Folder : sys::path::parent_path(Entries[0].File);
  for (const Input &Next : Entries)
    while (sys::path::has_parent_path(Common) &&
           pathFrom(Common, Next.File) == Next.File)
      Common = sys::path::parent_path(Common);
  // Sources that have no folder in common are those of the project nearby.
  return projectRoot(sys::path::has_parent_path(Common) ? Common : Folder);
}

Expected<Database> Database::read(const std::string &Path) {
  const std::string Folder = sys::path::parent_path(realPath(Path)).str();
  Database Result;
  for (NvccCommand &Next : findCudaCommands(Folder))
    Result.Unlisted.push_back({sourcePath(Next.File, Next.Directory),
                               Next.Directory, Next.Compiler,
                               std::move(Next.Arguments)});
  if (!sys::fs::exists(Path) || sys::path::filename(Path) == "build.ninja")
    for (NvccCommand &Next : findExtensionCommands(Folder))
      Result.Entries.push_back({sourcePath(Next.File, Next.Directory),
                                Next.Directory, Next.Compiler,
                                std::move(Next.Arguments)});
  // With only such commands, CMake writes no database.
  if (Result.Entries.empty() &&
      (Result.Unlisted.empty() || sys::fs::exists(Path) ||
       sys::path::filename(Path) != DatabaseName))
    if (Error Failure = readEntries(Path).moveInto(Result.Entries))
      return Failure;
  Result.Root = rootOf(Result.Entries, Folder);
  return Result;
}

std::string Database::named(StringRef Path) {
  return Path.str() +
         (sys::fs::is_directory(Path) ? "/" + DatabaseName.str() : "");
}

std::string Database::above(StringRef Path) {
  for (; !Path.empty(); Path = sys::path::parent_path(Path)) {
    for (const std::string &Folder : {Path.str(), Path.str() + "/build"})
      if (const std::string Candidate = Folder + "/" + DatabaseName.str();
          sys::fs::exists(Candidate) || !findCudaCommands(Folder).empty() ||
          !findExtensionCommands(Folder).empty())
        return Candidate;
    // What lies above a checkout is another project's.
    if (sys::fs::is_directory(Path + "/.git"))
      break;
  }
  return "";
}

} // namespace gputidy
