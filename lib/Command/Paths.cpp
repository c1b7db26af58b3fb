#include "Command/Paths.h"
#include "Command/Fortran.h"
#include "Command/Translation.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gputidy {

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

bool hasSourceName(StringRef Path) {
  return isFortran(Path) || !languageOf(Path).empty();
}

std::string sourcePath(StringRef Path, StringRef Directory) {
  if (!hasSourceName(Path))
    return realPath(Path, Directory);
  const StringRef Parent = sys::path::parent_path(Path);
  SmallString<128> Result(realPath(Parent.empty() ? "." : Parent, Directory));
  sys::path::append(Result, sys::path::filename(Path));
  return Result.str().str();
}

std::string checkoutOf(StringRef Path) {
  while (!Path.empty() && !sys::fs::exists(Path + "/.git"))
    Path = sys::path::parent_path(Path);
  return Path.str();
}

std::string projectRoot(StringRef Path) {
  for (const std::string &Root : {checkoutOf(Path), realPath(".")})
    if (pathFrom(Root, Path) != Path)
      return Root;
  return (sys::fs::is_directory(Path) ? Path : sys::path::parent_path(Path))
      .str();
}

StringRef pathFrom(StringRef Folder, StringRef Path) {
  if (!Folder.empty())
    Path.consume_front((Folder + "/").str());
  return Path;
}

} // namespace gputidy
