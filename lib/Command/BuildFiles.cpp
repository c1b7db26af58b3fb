#include "Command/BuildFiles.h"
#include "Command/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gputidy {

static std::optional<MemoryModel> modelOf(StringRef Word) {
  if (Word == "HSA_XNACK=1")
    return MemoryModel::Unified;
  if (!Word.starts_with("-gpu=") && !Word.starts_with("-ta=") &&
      !Word.starts_with("--offload-arch=") && Word != "-fopenmp-force-usm")
    return std::nullopt;
  const std::optional<Flags> Read =
      expectedToStdOptional(readFlags("", {Word.str()}, ""));
  return Read && Read->Target.Memory != MemoryModel::Separate
             ? Read->Target.Memory
             : std::nullopt;
}

static std::optional<MemoryHint> findHint(const MemoryBuffer &Text,
                                          bool HasComments) {
  for (line_iterator Line(Text); !Line.is_at_end(); ++Line) {
    SmallVector<StringRef> Words;
    SplitString(HasComments ? Line->split('#').first : *Line, Words,
                " \t\r\"'`();");
    for (StringRef Word : Words) {
      // As in `FLAGS=-gpu=managed`.
      if (!Word.starts_with("-") && Word.contains("=-"))
        Word = Word.split('=').second;
      if (const std::optional<MemoryModel> Model = modelOf(Word))
        return MemoryHint{*Model, Word.str(), Text.getBufferIdentifier().str()};
    }
  }
  return std::nullopt;
}

const std::optional<MemoryHint> &BuildFiles::memoryOf(StringRef Folder,
                                                      StringRef Root) {
  const auto [Entry, IsNew] = ByFolder.try_emplace(Folder);
  std::optional<MemoryHint> &Found = Entry->second;
  if (!IsNew)
    return Found;
  bool IsBuilt = false;
  for (const StringRef Name :
       {"Makefile", "makefile", "GNUmakefile", "CMakeLists.txt", "README.md"})
    if (const auto Text = MemoryBuffer::getFile(Folder + "/" + Name);
        Text && !Found) {
      const bool Builds = Name != "README.md";
      IsBuilt |= Builds;
      Found = findHint(**Text, Builds);
    }
  if (!Found && !IsBuilt && pathFrom(Root, Folder) != Folder)
    Found = memoryOf(sys::path::parent_path(Folder), Root);
  return Found;
}

} // namespace gputidy
