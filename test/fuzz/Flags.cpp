// Feeds commands to the translator, a word on each line, and files to what
// reads their text before Clang does.

#include "Command/Translation.h"
#include "Parse/Directives.h"
#include "Parse/Respelling.h"
#include "llvm/ADT/StringExtras.h"

using namespace gputidy;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  std::string Text(reinterpret_cast<const char *>(Data), Size);
  for (const LeadingInclude &Step : leadingIncludes(Text))
    if (Step.End > Size)
      abort();
  respell({Text.data(), Text.size()});
  // An options file must not be a device, or anything else outside the empty
  // folder.
  if (llvm::StringRef(Text).contains('/'))
    return 0;

  std::vector<std::string> Words;
  for (const llvm::StringRef Word : llvm::split(Text, '\n'))
    Words.push_back(Word.str());
  const llvm::ArrayRef<std::string> Command =
      llvm::ArrayRef(Words).drop_front(skipLaunchers(Words));
  if (Command.empty())
    return 0;
  const std::optional<Flags> Read = llvm::expectedToStdOptional(
      readFlags(Command[0], Command.drop_front(), "/nonexistent"));
  for (const llvm::StringRef File : {"a.c", "a.cpp", "a.cu"})
    if (const std::optional<Translation> Result =
            Read ? llvm::expectedToStdOptional(
                       translate(*Read, File, "/nonexistent", {}))
                 : std::nullopt;
        Result && Result->Arguments[1] != "-fsyntax-only")
      abort();
  return 0;
}
