#include "Command/Translation.h"
#include "Command/Dialect.h"
#include "Command/Toolkit.h"
#include "clang/Basic/LangStandard.h"
#include "clang/Basic/OffloadArch.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gputidy {

using Arguments = std::vector<std::string>;

// The oldest that CUDA 13 builds for, and its default.
constexpr unsigned DefaultArchitecture = 75;

StringRef languageOf(StringRef File) {
  return StringSwitch<StringRef>(sys::path::extension(File))
      .Case(".c", "c")
      .Cases({".cpp", ".cc", ".cxx", ".c++", ".cp", ".C", ".CPP"}, "c++")
      .Cases({".h", ".hpp", ".hh", ".hxx"}, "c++")
      .Cases({".cu", ".cuh"}, "cuda")
      .Default("");
}

bool isHeader(StringRef File) {
  return sys::path::extension(File).contains('h');
}

static std::string architectureFor(unsigned Wanted) {
  for (unsigned Version = std::min(Wanted, 200U); Version >= 50; --Version)
    if (const std::string Name = "sm_" + utostr(Version);
        clang::StringToOffloadArch(Name) != clang::OffloadArch::UNKNOWN)
      return Name;
  return architectureFor(DefaultArchitecture);
}

/// NVIDIA's headers are known by the tables, however the command names their
/// folder.
static bool holdsLibrary(StringRef Folder) {
  return any_of(std::array{"/cuda_runtime_api.h", "/thrust/version.h",
                           "/cuda/std/version", "/cublas_api.h"},
                [&](StringRef Mark) { return sys::fs::exists(Folder + Mark); });
}

static void addPath(Translation &Into, StringRef Flag, StringRef Given,
                    StringRef Directory) {
  SmallString<128> Path(Given);
  sys::path::make_absolute(Directory, Path);
  // One spelling for each folder lets more files share a precompiled header.
  if (SmallString<128> Real; !sys::fs::real_path(Path, Real))
    Path = Real;
  else if (Flag == "-include" || Flag == "-imacros")
    Path = Given;
  if (Flag == "-I" && holdsLibrary(Path))
    Flag = "-isystem";
  // Clang's driver would take the build's precompiled header in its place.
  if (Flag == "-include") {
    append_values(Into.ProjectPaths, "-Xclang", "-include", "-Xclang",
                  Path.str().str());
    return;
  }
  const bool IsSystem =
      is_contained({"-isystem", "-idirafter", "--sysroot"}, Flag);
  append_values(IsSystem ? Into.Arguments : Into.ProjectPaths, Flag.str(),
                Path.str().str());
}

static Guess guessFrom(Project &Around, const Flags &Given, StringRef File,
                       StringRef Directory, const Toolkit &Cuda,
                       const Installation &Own) {
  Arguments Known;
  Arguments System = {Own.Headers, Own.Resources + "/include", "/usr/include"};
  for (const auto &[Flag, Path] : Given.Paths) {
    SmallString<128> Folder(Path);
    sys::path::make_absolute(Directory, Folder);
    (holdsLibrary(Folder) ? System : Known).push_back(Folder.str().str());
  }
  append_range(System, Cuda.Headers);
  return Around.guess(File, Known, System);
}

static void addStandard(Arguments &Into, StringRef Standard, bool IsC) {
  const clang::LangStandard *Known =
      clang::LangStandard::getLangStandardForName(Standard);
  if (Known && Known->isCPlusPlus() != IsC && !Known->isOpenCL())
    Into.push_back(("-std=" + Standard).str());
}

static void addCuda(Arguments &Into, const Flags &Given, const Toolkit &Cuda,
                    const Installation &Own) {
  append_values(Into, "-nocudainc", "-nocudalib", "--no-cuda-version-check",
                "--cuda-gpu-arch=" + architectureFor(Given.Architecture),
                "-isystem", Own.Resources + "/include/cuda_wrappers",
                "-include", Own.Headers + "/gpu-tidy/cuda-prelude.h");
  // Clang picks the runtime calls behind `<<<>>>` by this version.
  append_values(Into, "-Xclang", "-target-sdk-version=12.0", "-Xclang",
                "-fcuda-allow-variadic-functions",
                "-D__CUDACC_EXTENDED_LAMBDA__",
                "-D__CUDACC_RELAXED_CONSTEXPR__");
  if (Cuda.IsBuiltin)
    Into.emplace_back("-D__GPU_TIDY_BUILTIN_CUDA__");
  if (Given.RelocatableDeviceCode)
    append_values(Into, "-fgpu-rdc", "-D__CUDACC_RDC__");
  if (Given.Family == Compiler::Nvcc || Given.Program.empty())
    append_values(
        Into, userMacro("__NVCC__=1"),
        userMacro("__CUDACC_VER_MAJOR__=" + utostr(Cuda.Version / 1000)),
        userMacro("__CUDACC_VER_MINOR__=" + utostr(Cuda.Version % 1000 / 10)));
}

static void addNvhpc(Arguments &Into, const Flags &Given, bool IsC,
                     const Installation &Own) {
  append_values(Into, userMacro("__NVCOMPILER=1"), userMacro("__PGI=1"),
                userMacro("__NVCOMPILER_MAJOR__=25"),
                userMacro("__NVCOMPILER_MINOR__=1"));
  if (Given.Target.Stdpar)
    Into.push_back(userMacro("_NVHPC_STDPAR_GPU=1"));
  if (!IsC)
    append_values(Into, "-include", Own.Headers + "/gpu-tidy/nvhpc-prelude.h");
}

Expected<Translation> translate(const Flags &Given, StringRef File,
                                StringRef Directory, const Installation &Own,
                                Project *Around) {
  StringRef Language =
      Given.Language.empty() ? languageOf(File) : Given.Language;
  if (Given.Language.empty() && Language == "c" &&
      StringRef(Given.Program).contains("++"))
    Language = "c++";
  if (Language.empty())
    return createStringError(
        "it is not a C, C++, CUDA or Fortran file; if it is, name "
        "its language with '-- -x c++'");
  const Toolkit Cuda = findToolkit(Given, Own);
  const Guess Guessed =
      Around ? guessFrom(*Around, Given, File, Directory, Cuda, Own) : Guess();
  if (Given.Language.empty() && Language == "c++" && Guessed.HasCudaCode)
    Language = "cuda";
  const bool IsC = Language == "c";
  Translation Result = {{"clang", "-fsyntax-only", "-x", Language.str()},
                        Language == "cuda"};

  Arguments &Into = Result.Arguments;
  append_values(Into, "-resource-dir", Own.Resources);
  addStandard(Into, Given.Standard, IsC);
  append_values(Into, "-D__GPU_TIDY_CUDA__=" + utostr(Cuda.Version), "-isystem",
                Own.Headers + "/legacy", "-idirafter",
                Cuda.Headers[0] + "/nvtx3");
  if (Result.IsCuda)
    addCuda(Into, Given, Cuda, Own);
  if (Given.Family == Compiler::Nvhpc)
    addNvhpc(Into, Given, IsC, Own);
  append_range(Into, Given.Kept);
  for (const auto &[Flag, Path] :
       concat<const SearchPath>(Given.Paths, Guessed.Paths))
    addPath(Result, Flag, Path, Directory);

  // A compiler that is not told to use OpenACC makes no device code of its
  // directives. With no compiler named, they are taken to be meant.
  const bool OpenAcc =
      Given.OpenAcc.value_or(Given.Program.empty() || Given.Target.Stdpar);
  Build Target = Given.Target;
  Target.AccOffload &= OpenAcc;
  if (OpenAcc)
    Into.emplace_back("-fopenacc");
  for (const std::string &Definition : Target.definitions())
    Into.push_back("-D" + Definition);
  // libstdc++ would otherwise look for TBB.
  append_values(Into, "-D_GLIBCXX_USE_TBB_PAR_BACKEND=0", "-isystem",
                Own.Headers);
  for (const std::string &Folder : Cuda.Headers)
    if (Folder != "/usr/include")
      append_values(Into, "-isystem", Folder);
  append_values(Into, "-idirafter", Own.Headers + "/fallback");
  return Result;
}

} // namespace gputidy
