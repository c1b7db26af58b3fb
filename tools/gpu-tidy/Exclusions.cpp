#include "Exclusions.h"
#include "CheckOptions.h"
#include "Command/Paths.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace gputidy {

bool Exclusions::Pattern::matches(StringRef File) const {
  // A folder that matches takes all that is in it.
  for (StringRef Path = pathFrom(Folder, File); !Path.empty();
       Path = sys::path::parent_path(Path))
    if (Glob.match(IsAnchored ? Path : sys::path::filename(Path)))
      return true;
  return false;
}

Error Exclusions::add(StringRef Glob, StringRef Folder,
                      std::vector<Pattern> &Into) {
  std::string Text = Glob.rtrim('/').str();
  const bool IsAnchored = StringRef(Text).contains('/');
  // `**/` also stands for no folder.
  if (const auto [Before, After] = StringRef(Text).split("**/");
      !After.empty()) {
    if (Error Invalid = add((Before + After).str(), Folder, Into))
      return Invalid;
  }
  while (StringRef(Text).starts_with("./") ||
         StringRef(Text).starts_with("../")) {
    if (Text[1] == '.')
      Folder = sys::path::parent_path(Folder);
    Text.erase(0, Text.find('/') + 1);
  }
  constexpr size_t MaxAlternatives = 256;
  Expected<GlobPattern> Parsed =
      GlobPattern::create(Texts.insert(Text).first->first(), MaxAlternatives);
  if (!Parsed)
    return createStringError("invalid pattern '" + Glob +
                             "': " + toString(Parsed.takeError()));
  Into.push_back({std::move(*Parsed),
                  sys::path::is_absolute(Text) ? "" : Folder.str(),
                  IsAnchored});
  return Error::success();
}

Error Exclusions::add(const clang::tidy::ClangTidyOptions &Options,
                      StringRef Folder, std::vector<Pattern> &Into) {
  for (const auto &[Key, Given] : Options.CheckOptions)
    if (Key.starts_with("gpu") && Key.ends_with(".Exclude"))
      for (const StringRef Glob : globsIn(Given.Value))
        if (Error Invalid = add(Glob, Folder, Into))
          return Invalid;
  return Error::success();
}

Expected<Exclusions> Exclusions::of(const CommandLine &Given) {
  Exclusions Result;
  const std::string Here = realPath(".");
  for (const std::string &Glob : Given.Excluded)
    if (Error Invalid = Result.add(Glob, Here, Result.General))
      return createStringError("--exclude: " + toString(std::move(Invalid)));
  if (!Given.Config)
    return Result;
  Result.ReadsFiles = Given.Config->InheritParentConfig.value_or(false);
  if (Error Invalid = Result.add(*Given.Config, Here, Result.General))
    return Invalid;
  return Result;
}

/// What is wrong with the file is reported with the sources that it configures.
ArrayRef<Exclusions::Pattern> Exclusions::patternsIn(StringRef Folder) {
  const auto [Entry, IsNew] = ByFolder.try_emplace(Folder);
  if (IsNew)
    if (const auto File = MemoryBuffer::getFile(Folder + "/.clang-tidy"))
      if (const auto Options = clang::tidy::parseConfigurationWithDiags(
              **File, [](const SMDiagnostic &) {}))
        consumeError(add(*Options, Folder, Entry->second));
  return Entry->second;
}

bool Exclusions::contains(StringRef File) {
  auto Matches = [&](const Pattern &Next) { return Next.matches(File); };
  for (StringRef Folder = sys::path::parent_path(File);
       ReadsFiles && !Folder.empty(); Folder = sys::path::parent_path(Folder))
    if (any_of(patternsIn(Folder), Matches))
      return true;
  return any_of(General, Matches);
}

} // namespace gputidy
