#include "Command/Nvcc.h"
#include "Command/Dialect.h"
#include "clang/Basic/OffloadArch.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"
#include <mutex>
#include <set>

using namespace llvm;

namespace gputidy {

using Words = std::vector<std::string>;

// The oldest that CUDA 13 builds for, and its default.
constexpr unsigned DefaultArchitecture = 75;
constexpr unsigned MaxArchitecture = 999;

Words splitList(StringRef List) {
  Words Items(1);
  bool IsQuoted = false;
  bool IsEscaped = false;
  for (const char Next : List) {
    if (std::exchange(IsEscaped, false)) {
      Items.back() += Next;
    } else if (Next == '\\') {
      IsEscaped = true;
    } else if (Next == ',' && !IsQuoted) {
      Items.emplace_back();
    } else {
      IsQuoted ^= Next == '"';
      Items.back() += Next;
    }
  }
  for (std::string &Item : Items)
    Item = StringRef(Item).trim().str();
  erase(Items, "");
  return Items;
}

Words splitPaths(StringRef List) {
  Words Paths = splitList(List);
  for (std::string &Path : Paths)
    erase(Path, '"');
  return Paths;
}

Words splitMacros(StringRef List) {
  static const Regex Macro("^[[:alpha:]_$][[:alnum:]_$]*(\\([^)]*\\))?(=|$)");
  Words Macros = splitList(List);
  // nvcc would fail on `-DSIZES=1,2`, so that was written for another compiler.
  if (!all_of(Macros, [](StringRef Item) { return Macro.match(Item); }))
    return {List.str()};
  // nvcc runs the preprocessor through a shell, which halves backslashes.
  for (std::string &Item : Macros)
    Item = join(split(Item, "\\\\"), "\\");
  return Macros;
}

namespace {

/// What only the toolkit's nvcc knows, and its headers do not.
struct NvccRelease {
  unsigned Build = 0;
  std::set<unsigned> Architectures;
};

struct Architecture {
  unsigned Version;
  /// As in "a" for sm_90a.
  StringRef Suffix = "";

  auto operator<=>(const Architecture &Other) const {
    // "a" has all the features of "f".
    return std::tuple(Version, Suffix == "a", Suffix == "f") <=>
           std::tuple(Other.Version, Other.Suffix == "a", Other.Suffix == "f");
  }
};

} // namespace

/// The program is not run. It holds the flags that it gives the preprocessor
/// as plain text.
static NvccRelease readRelease(StringRef Program) {
  NvccRelease Found;
  Program = Program.substr(Program.find("-D__CUDACC_VER_BUILD__="));
  Program.split('=').second.consumeInteger(10, Found.Build);
  constexpr StringLiteral Mark = "-D__CUDA_ARCH__=";
  while (!(Program = Program.split(Mark).second).empty())
    if (unsigned Value = 0;
        !Program.take_while(isAlnum).getAsInteger(10, Value))
      Found.Architectures.insert(Value / 10);
  return Found;
}

static NvccRelease releaseOf(const Toolkit &Cuda) {
  static std::mutex Guard;
  static StringMap<NvccRelease> Known;
  const std::scoped_lock Lock(Guard);
  const auto [Entry, IsNew] = Known.try_emplace(Cuda.Headers[0]);
  if (IsNew && !Cuda.IsBuiltin)
    for (const StringRef Path : {"/../bin/nvcc", "/../../../bin/nvcc"})
      if (const auto Program =
              MemoryBuffer::getFile(Cuda.Headers[0] + Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false))
        return Entry->second = readRelease((*Program)->getBuffer());
  return Entry->second;
}

/// Never empty.
static std::set<Architecture> architecturesOf(const Flags &Given,
                                              const Toolkit &Cuda) {
  std::set<Architecture> Found;
  for (StringRef Name : Given.Architectures) {
    if (Name == "all" || Name == "all-major") {
      const std::set<unsigned> All = releaseOf(Cuda).Architectures;
      for (const unsigned Version : All)
        if (Name == "all" || Version % 10 == 0 || Version == *All.begin())
          Found.insert({Version});
    }
    const bool IsNvidia =
        any_of(std::array{"sm_", "compute_", "lto_", "cc"},
               [&](StringRef Start) { return Name.consume_front(Start); });
    if (unsigned Version = 0; IsNvidia && !Name.consumeInteger(10, Version) &&
                              Version <= MaxArchitecture)
      Found.insert({Version, Name});
  }
  if (Found.empty())
    Found.insert({DefaultArchitecture});
  return Found;
}

std::string clangArchitecture(const Flags &Given, const Toolkit &Cuda) {
  for (unsigned Version = architecturesOf(Given, Cuda).rbegin()->Version;
       Version >= 50; --Version)
    if (const std::string Name = "sm_" + utostr(Version);
        clang::StringToOffloadArch(Name) != clang::OffloadArch::UNKNOWN)
      return Name;
  return "sm_" + utostr(DefaultArchitecture);
}

/// Those of every file that nvcc builds, in C and C++ too.
static void addIdentity(Words &Into, const std::set<Architecture> &Targets,
                        const Toolkit &Cuda) {
  const std::string Major = utostr(Cuda.Version / 1000);
  const std::string Minor = utostr(Cuda.Version % 1000 / 10);
  Words List;
  for (const Architecture &Target : Targets)
    List.push_back(utostr(Target.Version * 10));
  List.erase(unique(List), List.end());
  const struct {
    unsigned Since;
    std::string Definition;
  } Macros[] = {{0, "__NVCC__=1"},
                {0, "__CUDACC_VER_MAJOR__=" + Major},
                {0, "__CUDACC_VER_MINOR__=" + Minor},
                {0, "__CUDACC_VER_BUILD__=" + utostr(releaseOf(Cuda).Build)},
                {0, "__CUDA_API_VER_MAJOR__=" + Major},
                {0, "__CUDA_API_VER_MINOR__=" + Minor},
                {11050, "__NVCC_DIAG_PRAGMA_SUPPORT__=1"},
                {12080, "__CUDACC_DEVICE_ATOMIC_BUILTINS__=1"}};
  for (const auto &[Since, Definition] : Macros)
    if (Cuda.Version >= Since)
      Into.push_back(userMacro(Definition));
  // Clang's own has only the one architecture that it parses for.
  append_values(Into, "-U__CUDA_ARCH_LIST__",
                "-D__CUDA_ARCH_LIST__=" + join(List, ","));
}

static void addForDevice(Words &Into, const Architecture &Target) {
  const std::string Value = utostr(Target.Version * 10);
  Words Macros = {"CUDA_DOUBLE_MATH_FUNCTIONS=1"};
  if (!Target.Suffix.empty())
    Macros.push_back("__CUDA_ARCH_FAMILY_SPECIFIC__=" + Value);
  if (Target.Suffix == "a")
    append_values(Macros, "__CUDA_ARCH_SPECIFIC__=" + Value,
                  "__CUDA_ARCH_FEAT_SM" + utostr(Target.Version) + "_ALL=1");
  for (const std::string &Definition : Macros)
    append_values(Into, "-Xarch_device", userMacro(Definition));
}

Words nvccMacros(const Flags &Given, const Toolkit &Cuda, bool IsCuda) {
  Words Result;
  if (Given.Family == Compiler::Nvcc || (IsCuda && Given.Program.empty())) {
    const std::set<Architecture> Targets = architecturesOf(Given, Cuda);
    addIdentity(Result, Targets, Cuda);
    if (IsCuda)
      addForDevice(Result, *Targets.rbegin());
  }
  const NvccFlags &Asked = Given.Nvcc;
  if (Asked.HasStreamPerThread)
    Result.emplace_back("-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
  if (!IsCuda)
    return Result;
  // nvc++ needs no flag for these, and with no compiler named they are taken to
  // be meant.
  const bool HasExtensions =
      Given.Program.empty() || Given.Family == Compiler::Nvhpc;
  for (const auto &[IsOn, Flag] :
       {std::pair(Given.RelocatableDeviceCode, "-D__CUDACC_RDC__"),
        {Asked.IsWholeProgram, "-D__CUDACC_EWP__"},
        {Asked.DebugsDevice && !Asked.OptimizesDevice, "-D__CUDACC_DEBUG__"},
        {Asked.HasExtendedLambdas || HasExtensions,
         "-D__CUDACC_EXTENDED_LAMBDA__"},
        {Asked.HasRelaxedConstexpr || HasExtensions,
         "-D__CUDACC_RELAXED_CONSTEXPR__"}})
    if (IsOn)
      Result.emplace_back(Flag);
  return Result;
}

} // namespace gputidy
