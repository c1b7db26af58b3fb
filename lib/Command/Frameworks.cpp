#include "Command/Frameworks.h"
#include "Command/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace gputidy {

using Folders = std::vector<std::string>;

constexpr StringLiteral TorchApi = "/torch/csrc/api/include";

static bool isTorchHeader(StringRef Name) {
  return Name.contains('/') &&
         is_contained({"torch", "ATen", "c10"}, Name.split('/').first);
}

static bool isKokkosHeader(StringRef Name) {
  return Name.starts_with("Kokkos_");
}

bool holdsFramework(StringRef Folder) {
  return any_of(std::array{"/ATen/ATen.h", "/torch/types.h", "/Python.h",
                           "/pybind11/pybind11.h", "/Kokkos_Core.hpp",
                           "/KokkosCore_config.h", "/Kokkos_DualView.hpp",
                           "/Kokkos_Random.hpp"},
                [&](StringRef Mark) { return sys::fs::exists(Folder + Mark); });
}

static std::string variable(StringRef Name) {
  return sys::Process::GetEnv(Name).value_or("");
}

/// Empty if it cannot be read.
static std::string textOf(const Twine &Path) {
  const ErrorOr<std::unique_ptr<MemoryBuffer>> File =
      MemoryBuffer::getFile(Path);
  return File ? (*File)->getBuffer().str() : "";
}

/// The first of them that has the file; else empty.
static std::string folderWith(ArrayRef<std::string> Among, StringRef File) {
  const auto *Found = find_if(Among, [&](StringRef Folder) {
    return !Folder.empty() && sys::fs::exists(Folder + "/" + File);
  });
  return Found == Among.end() ? "" : *Found;
}

/// Python's own folder of headers, and PyTorch's if it has one. Nothing of the
/// project or of PyTorch is imported.
static Folders askPython(StringRef Program) {
  constexpr StringLiteral Script =
      "import sys; sys.path[:] = [p for p in sys.path if p not in ('', '.')]\n"
      "import importlib.util, sysconfig\n"
      "print(sysconfig.get_path('include'))\n"
      "print(importlib.util.find_spec('torch').submodule_search_locations[0] + "
      "'/include')";
  SmallString<128> Output;
  if (sys::fs::createTemporaryFile("gpu-tidy-python", "txt", Output))
    return {};
  const FileRemover Temporary(Output);
  sys::ExecuteAndWait(Program, {Program, "-c", Script}, std::nullopt,
                      {StringRef(), StringRef(Output), StringRef()},
                      /*SecondsToWait=*/30);
  const std::string Answer = textOf(Output);
  SmallVector<StringRef> Lines;
  SplitString(Answer, Lines, "\n");
  return {Lines.begin(), Lines.end()};
}

/// Those of the first environment that has PyTorch, or else of all. A hook of
/// pre-commit runs in an environment of its own, so the user's comes later.
static const Folders &foldersOfPython() {
  static const Folders Found = [] {
    Folders Programs = {variable("VIRTUAL_ENV") + "/bin"};
    const std::string Path = variable("PATH");
    for (const StringRef Folder : split(Path, sys::EnvPathSeparator))
      if (sys::path::is_absolute(Folder))
        Programs.push_back(Folder.str());
    Folders All;
    for (const std::string &Folder : ArrayRef(Programs).drop_front(
             variable("VIRTUAL_ENV").empty() ? 1 : 0)) {
      Folders Own = sys::fs::can_execute(Folder + "/python3")
                        ? askPython(Folder + "/python3")
                        : Folders();
      if (Own.size() > 1)
        return Own;
      append_range(All, Own);
    }
    return All;
  }();
  return Found;
}

/// The text of the nearest setup.py above a file.
static std::string setupScriptOf(StringRef File) {
  const std::string Root = projectRoot(File);
  for (StringRef Folder = sys::path::parent_path(File);
       Folder.size() >= Root.size() && !Folder.empty();
       Folder = sys::path::parent_path(Folder))
    if (sys::fs::exists(Folder + "/setup.py"))
      return textOf(Folder + "/setup.py");
  return "";
}

/// As torch.utils.cpp_extension has them, and those for CUDA that the script
/// spells out.
static void addExtensionMacros(Flags &Given, StringRef Script, bool IsCuda) {
  std::vector<std::string> Macros = {"-DTORCH_API_INCLUDE_EXTENSION_H",
                                     "-DTORCH_EXTENSION_NAME=_C"};
  if (IsCuda)
    for (const StringRef Name : {"HALF_OPERATORS", "HALF_CONVERSIONS",
                                 "BFLOAT16_CONVERSIONS", "HALF2_OPERATORS"})
      if (const std::string Macro = ("__CUDA_NO_" + Name + "__").str();
          !Script.contains("-U" + Macro))
        Macros.push_back("-D" + Macro);
  static const Regex ForCuda(
      R"(["'](-D)?((WITH|USE)_CUDA)["'](, *(None|["']?1))?)");
  if (SmallVector<StringRef> Parts;
      ForCuda.match(Script, &Parts) && !(Parts[1].empty() && Parts[4].empty()))
    Macros.push_back(("-D" + Parts[2]).str());
  Given.Kept.insert(Given.Kept.begin(), Macros.begin(), Macros.end());
  Given.Nvcc.HasRelaxedConstexpr = true;
}

static Error addTorch(Flags &Given, StringRef File, const Folders &Searched,
                      bool IsCuda) {
  const StringRef Mark = "ATen/ATen.h";
  std::string Root = folderWith(Searched, Mark);
  const bool IsNamed = !Root.empty() && !StringRef(Root).starts_with("/usr/");
  if (!IsNamed)
    if (std::string Own = folderWith(foldersOfPython(), Mark); !Own.empty())
      Given.Paths.push_back({"-isystem", Root = std::move(Own)});
  if (Root.empty())
    return createStringError(
        "PyTorch's headers are missing; activate the project's Python "
        "environment, or run 'pip install torch' (a CPU build will do)");
  if (folderWith(Searched, "torch/types.h").empty())
    Given.Paths.push_back({"-isystem", Root + TorchApi.str()});
  if (folderWith(Searched, "Python.h").empty())
    if (std::string Python = folderWith(foldersOfPython(), "Python.h");
        !Python.empty())
      Given.Paths.push_back({"-isystem", std::move(Python)});
  if (Given.Standard.empty())
    Given.Standard = StringRef(textOf(Root + "/" + Mark)).contains("202002L")
                         ? "c++20"
                         : "c++17";
  if (const std::string Script = setupScriptOf(File);
      !IsNamed || !Script.empty())
    addExtensionMacros(Given, Script, IsCuda);
  return Error::success();
}

static Error addKokkos(Flags &Given, const Folders &Searched) {
  const StringRef Mark = "KokkosCore_config.h";
  std::string Root = folderWith(Searched, Mark);
  if (Root.empty()) {
    Folders Usual;
    for (const std::string &Prefix :
         {variable("Kokkos_ROOT"), variable("KOKKOS_ROOT"),
          variable("CONDA_PREFIX"), std::string("/usr/local"),
          std::string("/usr")})
      for (const StringRef Folder :
           {"/include", "/include/kokkos", "/include/trilinos"})
        Usual.push_back(Prefix.empty() ? "" : Prefix + Folder.str());
    Root = folderWith(Usual, Mark);
    if (Root.empty())
      return createStringError(
          "Kokkos's headers are missing; name your build with -p, or set "
          "Kokkos_ROOT to where Kokkos is installed");
    Given.Paths.push_back({"-isystem", Root});
  }
  const std::string Configuration = textOf(Root + "/" + Mark);
  auto Enables = [&](StringRef Part) {
    return Regex(("\n#define KOKKOS_ENABLE_" + Part + "[[:space:]]").str())
        .match(Configuration);
  };
  if (Given.Standard.empty() && Enables("CXX2."))
    Given.Standard = Enables("CXX20") ? "c++20" : "c++23";
  if (Enables("OPENMP"))
    Given.Kept.emplace_back("-fopenmp");
  return Error::success();
}

bool includesTorch(const Guess &Text) {
  return any_of(Text.External.keys(), isTorchHeader);
}

Error addFrameworks(Flags &Given, const Guess &Text, StringRef File,
                    StringRef Directory, bool IsCuda) {
  if (!includesTorch(Text) && none_of(Text.External.keys(), isKokkosHeader))
    return Error::success();
  Folders Searched;
  for (const SearchPath &Named :
       concat<const SearchPath>(Given.Paths, Text.Paths))
    Searched.push_back(realPath(Named.Path, Directory));
  append_range(Searched, foldersOfEnvironment("c++"));
  append_values(Searched, "/usr/local/include", "/usr/include");
  if (includesTorch(Text))
    if (Error Failure = addTorch(Given, File, Searched, IsCuda))
      return Failure;
  return any_of(Text.External.keys(), isKokkosHeader)
             ? addKokkos(Given, Searched)
             : Error::success();
}

std::vector<std::string> heavyHeaders(const Guess &Text) {
  if (Text.SteersHeaders)
    return {};
  auto Includes = [&](std::initializer_list<StringRef> Names) {
    return any_of(Names,
                  [&](StringRef Name) { return Text.External.contains(Name); });
  };
  if (Includes({"torch/extension.h"}))
    return {"ATen/ATen.h", "torch/all.h", "torch/extension.h"};
  if (Includes({"torch/torch.h", "torch/all.h"}))
    return {"ATen/ATen.h", "torch/all.h"};
  if (Includes({"ATen/ATen.h", "torch/types.h", "torch/script.h",
                "torch/serialize/tensor.h"}))
    return {"ATen/ATen.h"};
  if (Includes({"Kokkos_Core.hpp"}))
    return {"Kokkos_Core.hpp"};
  return {};
}

} // namespace gputidy
