#include "Command/Fortran.h"
#include "Command/Paths.h"
#include "Command/Project.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gputidy {

// Of files that include each other.
constexpr unsigned MaxNesting = 8;

static bool hasFixedForm(StringRef File) {
  return is_contained({".f", ".for", ".ftn", ".f77", ".fpp"},
                      sys::path::extension(File).lower());
}

bool isFortran(StringRef File) {
  return hasFixedForm(File) ||
         is_contained({".cuf", ".f90", ".f95", ".f03", ".f08", ".f18"},
                      sys::path::extension(File).lower());
}

static std::string textOf(StringRef File) {
  const ErrorOr<std::unique_ptr<MemoryBuffer>> Read =
      MemoryBuffer::getFile(File);
  return Read ? (*Read)->getBuffer().str() : "";
}

static bool looksLikeCuda(StringRef File) {
  const std::string Text = StringRef(textOf(File)).lower();
  return any_of(
      std::array{"cudafor", "attributes(", "attributes (", "!$cuf", "!@cuf"},
      [&](StringRef Mark) { return StringRef(Text).contains(Mark); });
}

FortranCommand translateFortran(const Flags &Given, StringRef File,
                                StringRef Directory, Project *Around) {
  FortranCommand Result = {File.str(), {sys::path::parent_path(File).str()}};
  Result.IsFixedForm = Given.Fortran.IsFixedForm.value_or(hasFixedForm(File));
  Result.Columns = Given.Fortran.Columns;
  Result.HasWideReals = Given.Fortran.HasWideReals;
  Result.HasWideIntegers = Given.Fortran.HasWideIntegers;
  // With no compiler named, the directives are taken to be meant.
  Result.HasOpenAcc = Given.OpenAcc.value_or(Given.Program.empty());
  Result.HasCuda = Given.Language == "cuda" ||
                   sys::path::extension(File).equals_insensitive(".cuf") ||
                   (Given.Program.empty() && looksLikeCuda(File));
  Result.Target = Given.Target;
  Result.Target.AccOffload &= Result.HasOpenAcc;
  for (const SearchPath &Next : Given.Paths)
    Result.Folders.push_back(realPath(Next.Path, Directory));
  if (Around)
    for (const std::string &Name : scanModules(File).Sought)
      if (const StringRef Folder = Around->folderWith(Name, File);
          !Folder.empty())
        Result.Folders.push_back(Folder.str());
  if (Result.HasOpenAcc)
    Result.Macros.emplace_back("-D_OPENACC=201711");
  if (Result.HasCuda)
    Result.Macros.emplace_back("-D_CUDA");
  if (Given.Family == Compiler::Nvhpc)
    append_values(Result.Macros, "-D__NVCOMPILER", "-D__PGI");
  else if (StringRef(Given.Program).contains("gfortran"))
    Result.Macros.emplace_back("-D__GFORTRAN__");
  copy_if(Given.Kept, std::back_inserter(Result.Macros), [](StringRef Flag) {
    return Flag.starts_with("-D") || Flag.starts_with("-U");
  });
  return Result;
}

static void scanStatement(StringRef Statement, ModuleUses &Into) {
  const std::string Lower = Statement.lower();
  SmallVector<StringRef> Words;
  SplitString(Lower, Words, " \t\r,:()&");
  if (Words.size() == 2 && Words[0] == "module") {
    Into.Provided.push_back(Words[1].str());
  } else if (Words.size() >= 3 && Words[0] == "submodule") {
    Into.Provided.push_back((Words[1] + ":" + Words.back()).str());
    Into.Used.push_back(Words.size() > 3 ? (Words[1] + ":" + Words[2]).str()
                                         : Words[1].str());
  } else if (Words.size() >= 2 && Words[0] == "use") {
    Into.Used.push_back(
        Words[Words.size() > 2 && Words[1].ends_with("intrinsic") ? 2 : 1]
            .str());
  }
}

static void scan(StringRef File, unsigned Depth, ModuleUses &Into) {
  const std::string Text = textOf(File);
  // The statement that a `&` continues, now and at the last `#if`.
  std::string Begun;
  std::string BegunAtIf;
  for (StringRef Line : split(StringRef(Text).ltrim("\xEF\xBB\xBF"), '\n')) {
    Line = Line.ltrim();
    for (const StringRef Sentinel : {"!@cuf ", "!@acc ", "!$ "})
      Line.consume_front_insensitive(Sentinel);
    const StringRef Word = Line.ltrim("# ");
    const StringRef Name =
        Line.drop_until([](char C) { return C == '"' || C == '\''; });
    if (Word.starts_with_insensitive("include") && !Name.empty() &&
        Depth < MaxNesting) {
      const StringRef Bare = Name.drop_front().split(Name[0]).first;
      const std::string Beside = realPath(Bare, sys::path::parent_path(File));
      if (sys::fs::exists(Beside))
        scan(Beside, Depth + 1, Into);
      else
        Into.Sought.push_back(Bare.str());
    }
    if (Line.starts_with("#")) {
      if (Word.starts_with("if"))
        BegunAtIf = Begun;
      else if (Word.starts_with("el"))
        Begun = BegunAtIf;
      continue;
    }
    const StringRef Code = Line.split('!').first.rtrim();
    Begun += Code;
    if (Code.empty() || Code.ends_with("&"))
      continue;
    for (const StringRef Statement : split(Begun, ';'))
      scanStatement(Statement, Into);
    Begun.clear();
  }
}

ModuleUses scanModules(StringRef File) {
  ModuleUses Result;
  scan(File, 0, Result);
  erase_if(Result.Used, [&](const std::string &Name) {
    return is_contained(Result.Provided, Name);
  });
  return Result;
}

} // namespace gputidy
