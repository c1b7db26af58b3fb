#include "Command/CMakeBuild.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace gputidy {

static std::string textOf(const Twine &Path) {
  const ErrorOr<std::unique_ptr<MemoryBuffer>> File =
      MemoryBuffer::getFile(Path);
  return File ? (*File)->getBuffer().str() : "";
}

static StringRef restOfLine(StringRef Text, const Twine &Start) {
  return Text.split(("\n" + Start).str()).second.split('\n').first.rtrim('\r');
}

std::string cacheEntry(StringRef BuildFolder, StringRef Name) {
  return restOfLine(textOf(BuildFolder + "/CMakeCache.txt"), Name + ":")
      .split('=')
      .second.str();
}

/// The items that the script's `set(Name ...)` gives.
static std::vector<std::string> listIn(StringRef Script, const Twine &Name) {
  StringRef Value = restOfLine(Script, "set(" + Name + " ");
  Value = Value.contains(") #") ? Value.rsplit(") #").first
                                : Value.rsplit(')').first;
  SmallVector<StringRef> Words;
  BumpPtrAllocator Arena;
  if (Value.consume_front("[==[") && Value.consume_back("]==]")) {
    Words.push_back(Value);
  } else {
    StringSaver Strings(Arena);
    SmallVector<const char *> Unquoted;
    cl::TokenizeGNUCommandLine(Value, Strings, Unquoted);
    append_range(Words, Unquoted);
  }
  std::vector<std::string> Items;
  for (const StringRef Word : Words)
    for (const StringRef Item : split(Word, ';'))
      if (!Item.empty())
        Items.push_back(Item.str());
  return Items;
}

static std::optional<NvccCommand> readScript(StringRef Path,
                                             StringRef Configuration) {
  const std::string Script = textOf(Path);
  const std::vector<std::string> File = listIn(Script, "source_file");
  if (File.size() != 1)
    return std::nullopt;
  NvccCommand Result = {File[0],
                        Path.rsplit("/CMakeFiles/").first.str(),
                        join(listIn(Script, "CUDA_NVCC_EXECUTABLE"), ""),
                        {}};
  auto Add = [&](const Twine &Name, StringRef Flag = "") {
    for (const std::string &Item : listIn(Script, Name))
      Result.Arguments.push_back(Flag.str() + Item);
  };
  Add("cuda_language_flag");
  Add("nvcc_flags");
  for (const std::string &Suffix :
       {std::string(), "_" + Configuration.upper()}) {
    Add("CMAKE_HOST_FLAGS" + Suffix, "-Xcompiler=");
    Add("CUDA_NVCC_FLAGS" + Suffix);
  }
  Add("CUDA_NVCC_COMPILE_DEFINITIONS", "-D");
  Add("CUDA_NVCC_INCLUDE_DIRS", "-I");
  Result.Arguments.emplace_back("-DNVCC");
  return Result;
}

std::vector<NvccCommand> findCudaCommands(StringRef BuildFolder) {
  std::vector<NvccCommand> Found;
  if (cacheEntry(BuildFolder, "CUDA_NVCC_EXECUTABLE").empty())
    return Found;
  const std::string Configuration = cacheEntry(BuildFolder, "CMAKE_BUILD_TYPE");
  // Scripts of an earlier build type stay in the folder.
  const std::string Ending =
      Configuration.empty() ? ".o.cmake" : ".o." + Configuration + ".cmake";
  std::error_code Failure;
  for (sys::fs::recursive_directory_iterator Next(BuildFolder, Failure, false),
       End;
       Next != End && !Failure; Next.increment(Failure))
    if (const StringRef Name = sys::path::filename(Next->path());
        Name.contains("_generated_") && Name.ends_with(Ending))
      if (std::optional<NvccCommand> Command =
              readScript(Next->path(), Configuration))
        Found.push_back(std::move(*Command));
  sort(Found, [](const NvccCommand &A, const NvccCommand &B) {
    return std::tie(A.File, A.Arguments) < std::tie(B.File, B.Arguments);
  });
  return Found;
}

} // namespace gputidy
