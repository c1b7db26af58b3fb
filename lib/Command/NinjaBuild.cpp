#include "Command/NinjaBuild.h"
#include "Command/Flags.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace gputidy {

static void readNinjaFile(StringRef Folder, std::vector<NvccCommand> &Into) {
  const auto File = MemoryBuffer::getFile(Folder + "/build.ninja");
  if (!File)
    return;
  StringMap<StringRef> Values;
  for (const StringRef Line : split((*File)->getBuffer(), '\n')) {
    if (!Line.starts_with("build ")) {
      const auto [Name, Value] = Line.split(" = ");
      Values[Name] = Value.rtrim();
      continue;
    }
    const auto [Rule, Escaped] = Line.rtrim().split(": ").second.split(' ');
    const bool IsCuda = Rule == "cuda_compile";
    if ((Rule != "compile" && !IsCuda) || !Values.contains("post_cflags"))
      continue;
    const std::string Prefix = IsCuda ? "cuda_" : "";
    BumpPtrAllocator Arena;
    StringSaver Strings(Arena);
    SmallVector<const char *> Words;
    for (const std::string &Name : {std::string(IsCuda ? "nvcc" : "cxx"),
                                    Prefix + "cflags", Prefix + "post_cflags"})
      cl::TokenizeGNUCommandLine(Values.lookup(Name), Strings, Words);
    const std::vector<std::string> Command(Words.begin(), Words.end());
    ArrayRef<std::string> Own =
        ArrayRef(Command).drop_front(skipLaunchers(Command));
    const std::string Source = join(split(Escaped, "$ "), " ");
    // The folder outlives the sources that were built in it.
    if (!Own.empty() && sys::fs::exists(Source))
      Into.push_back(
          {Source, Folder.str(), Own.front(), Own.drop_front().vec()});
  }
}

std::vector<NvccCommand> findExtensionCommands(StringRef BuildFolder) {
  std::vector<std::string> Folders = {BuildFolder.str()};
  std::error_code Failure;
  for (sys::fs::directory_iterator Next(BuildFolder, Failure), End;
       Next != End && !Failure; Next.increment(Failure))
    if (sys::path::filename(Next->path()).starts_with("temp."))
      Folders.push_back(Next->path());
  sort(Folders);
  std::vector<NvccCommand> Found;
  // Each version of Python has a folder, with the same sources.
  for (const std::string &Folder : reverse(Folders))
    if (Found.empty())
      readNinjaFile(Folder, Found);
  return Found;
}

} // namespace gputidy
