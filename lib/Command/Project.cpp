#include "Command/Project.h"
#include "Command/Fortran.h"
#include "Command/Translation.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gputidy {

// A search for headers may start in a folder that is far larger than the
// project.
constexpr size_t MaxEntriesSearched = 200000;

static bool isBuildFolder(StringRef Path) {
  const StringRef Name = sys::path::filename(Path);
  return is_contained({"build", "_build", "CMakeFiles", "node_modules"},
                      Name) ||
         Name.starts_with("build-") || Name.starts_with("cmake-build-") ||
         any_of(std::array{"/CMakeCache.txt", "/meson-private", "/CACHEDIR.TAG",
                           "/pyvenv.cfg", "/conda-meta"},
                [&](StringRef Mark) { return sys::fs::exists(Path + Mark); });
}

static std::error_code walk(StringRef Folder,
                            function_ref<bool(const std::string &)> Visit) {
  std::error_code Failure;
  for (sys::fs::recursive_directory_iterator Next(Folder, Failure, false), End;
       Next != End && !Failure; Next.increment(Failure)) {
    const std::string &Path = Next->path();
    const bool IsFolder = Next->type() == sys::fs::file_type::directory_file;
    if (sys::path::filename(Path).starts_with(".") ||
        (IsFolder && isBuildFolder(Path)))
      Next.no_push();
    else if (!IsFolder && !Visit(Path))
      break;
  }
  return Failure;
}

Error listFiles(StringRef Folder, std::vector<std::string> &Into) {
  const std::error_code Failure = walk(Folder, [&](const std::string &Path) {
    if ((!languageOf(Path).empty() || isFortran(Path)) &&
        sys::fs::is_regular_file(Path))
      Into.push_back(Path);
    return true;
  });
  sort(Into);
  return errorCodeToError(Failure);
}

const Project::Text &Project::read(StringRef File) {
  using namespace clang;
  const auto [Entry, IsNew] = Texts.try_emplace(File);
  Text &Found = Entry->second;
  const auto Bytes = IsNew ? MemoryBuffer::getFile(File)
                           : std::make_error_code(std::errc::file_exists);
  if (!Bytes)
    return Found;
  LangOptions Language;
  Language.CPlusPlus = Language.LineComment = true;
  const StringRef All = (*Bytes)->getBuffer();
  Lexer Raw({}, Language, All.begin(), All.begin(), All.end());
  // CUDA's words count where no test of its macros guards them.
  const bool IsGuarded = All.contains("__CUDACC__") ||
                         All.contains("__NVCC__") ||
                         All.contains("define __global__");
  bool AfterHash = false;
  Token Word;
  do {
    Raw.LexFromRawLexer(Word);
    const StringRef Name =
        Word.is(tok::raw_identifier) ? Word.getRawIdentifier() : "";
    Found.HasCudaCode |= Name == "__global__" && !IsGuarded;
    if (!std::exchange(AfterHash,
                       Word.is(tok::hash) && Word.isAtStartOfLine()) ||
        Name != "include")
      continue;
    const StringRef Rest =
        All.drop_front(Raw.getCurrentBufferOffset()).ltrim(" \t");
    if (Rest.starts_with("\"") || Rest.starts_with("<"))
      Found.Includes.push_back(
          {Rest.slice(1, Rest.find_first_of("\">\n", 1)).str(),
           Rest[0] == '"'});
  } while (Word.isNot(tok::eof));
  return Found;
}

StringRef Project::folderWith(StringRef Name, StringRef Near) {
  if (!ByName) {
    ByName.emplace();
    size_t Entries = 0;
    // A header in a folder that cannot be read is reported as missing.
    std::ignore = walk(Root, [&](const std::string &Path) {
      if (sys::path::has_extension(Path))
        (*ByName)[sys::path::filename(Path)].push_back(Path);
      return ++Entries < MaxEntriesSearched;
    });
  }
  auto Distance = [&](StringRef Folder) {
    const StringRef Common = Folder.take_front(
        std::ranges::mismatch(Folder, Near).in1 - Folder.begin());
    // Any other folder may be that of another program, with a header of the
    // same name.
    const StringRef Own = sys::path::filename(Folder.drop_back());
    const bool IsShared =
        Near.starts_with(Folder) ||
        any_of(std::array{"inc", "common", "shared", "util", "header"},
               [&](StringRef Start) {
                 return Own.starts_with_insensitive(Start);
               });
    return std::tuple(!IsShared, -static_cast<int64_t>(Common.count('/')),
                      Folder.count('/'), Folder);
  };
  StringRef Best;
  for (StringRef Folder : (*ByName)[sys::path::filename(Name)])
    if (Folder.consume_back(Name) && Folder.ends_with("/") &&
        (Best.empty() || Distance(Folder) < Distance(Best)))
      Best = Folder;
  return Best;
}

/// The file of that name in the first of the folders that has one; else empty.
static std::string lookUp(StringRef Name, ArrayRef<std::string> Folders) {
  for (const std::string &Folder : Folders) {
    SmallString<128> Path(Name);
    sys::path::make_absolute(Folder, Path);
    SmallString<128> Real;
    if (sys::fs::is_regular_file(Path) && !sys::fs::real_path(Path, Real))
      return Real.str().str();
  }
  return "";
}

Guess Project::guess(StringRef File, ArrayRef<std::string> Known,
                     ArrayRef<std::string> SystemFolders) {
  Guess Result;
  std::vector<std::string> ForAll = Known.vec();
  std::vector<std::string> ForQuoted;
  std::vector<std::string> Open = {File.str()};
  for (size_t Index = 0; Index < Open.size(); ++Index) {
    const std::string Beside = sys::path::parent_path(Open[Index]).str();
    const Text &Next = read(Open[Index]);
    Result.HasCudaCode |= Next.HasCudaCode;
    for (const auto &[Name, IsQuoted] : Next.Includes) {
      std::string Found = IsQuoted ? lookUp(Name, Beside) : "";
      if (Found.empty() && IsQuoted)
        Found = lookUp(Name, ForQuoted);
      if (Found.empty())
        Found = lookUp(Name, ForAll);
      if (Found.empty() && sys::path::has_extension(Name) &&
          (IsQuoted || lookUp(Name, SystemFolders).empty()))
        if (const std::string Folder = folderWith(Name, File).rtrim('/').str();
            !Folder.empty()) {
          (IsQuoted ? ForQuoted : ForAll).push_back(Folder);
          Result.Paths.push_back({IsQuoted ? "-iquote" : "-I", Folder});
          Found = lookUp(Name, Folder);
        }
      if (!Found.empty() && Found != File &&
          Result.Included.insert(Found).second)
        Open.push_back(Found);
    }
  }
  return Result;
}

} // namespace gputidy
