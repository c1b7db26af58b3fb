#include "Command/Flags.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace gputidy {

constexpr unsigned MaxNesting = 16;

namespace {

enum class Meaning : uint8_t {
  Path,
  Macro,
  Language,
  Standard,
  Architecture,
  CudaPath,
  OptionsFile,
  HostFlags,
  Relocatable,
  Ignored,
};

/// A flag with a value, which may follow after '=' or as the next argument, and
/// for a short flag also directly.
struct ValueFlag {
  StringLiteral Name;
  Meaning Means;
  StringLiteral ForClang = "";
};

class Reader {
public:
  Reader(Flags &Into, StringRef Directory) : Into(Into), Directory(Directory) {}

  Error read(ArrayRef<StringRef> Arguments, unsigned Depth);

private:
  Error readValue(const ValueFlag &Flag, StringRef Value, unsigned Depth);
  Error readFile(StringRef Name, unsigned Depth);
  Error readText(StringRef Text, unsigned Depth);
  void readSwitch(StringRef Flag);
  void readGpuOptions(StringRef List);
  void readArchitecture(StringRef Text);

  Flags &Into;
  StringRef Directory;
};

} // namespace

constexpr ValueFlag ValueFlags[] = {
    {"-I", Meaning::Path, "-I"},
    {"--include-path", Meaning::Path, "-I"},
    {"--include-directory", Meaning::Path, "-I"},
    {"-isystem", Meaning::Path, "-isystem"},
    {"--system-include", Meaning::Path, "-isystem"},
    {"-iquote", Meaning::Path, "-iquote"},
    {"-idirafter", Meaning::Path, "-idirafter"},
    {"-include-pch", Meaning::Ignored},
    {"-include", Meaning::Path, "-include"},
    {"--pre-include", Meaning::Path, "-include"},
    {"--preinclude", Meaning::Path, "-include"},
    {"-imacros", Meaning::Path, "-imacros"},
    {"--sysroot", Meaning::Path, "--sysroot"},
    {"-D", Meaning::Macro, "-D"},
    {"--define-macro", Meaning::Macro, "-D"},
    {"-U", Meaning::Macro, "-U"},
    {"--undefine-macro", Meaning::Macro, "-U"},
    {"-x", Meaning::Language},
    {"--x", Meaning::Language},
    {"-std", Meaning::Standard},
    {"--std", Meaning::Standard},
    {"-arch", Meaning::Architecture},
    {"--gpu-architecture", Meaning::Architecture},
    {"-gencode", Meaning::Architecture},
    {"--generate-code", Meaning::Architecture},
    {"--cuda-gpu-arch", Meaning::Architecture},
    {"--offload-arch", Meaning::Architecture},
    {"--cuda-path", Meaning::CudaPath},
    {"-optf", Meaning::OptionsFile},
    {"--options-file", Meaning::OptionsFile},
    {"-Xcompiler", Meaning::HostFlags},
    {"--compiler-options", Meaning::HostFlags},
    {"-rdc", Meaning::Relocatable},
    {"--relocatable-device-code", Meaning::Relocatable},
    {"-o", Meaning::Ignored},
    {"-Xptxas", Meaning::Ignored},
    {"-Xlinker", Meaning::Ignored},
    {"-Xnvlink", Meaning::Ignored},
    {"-Xcudafe", Meaning::Ignored},
    {"-Xfatbin", Meaning::Ignored},
    {"-Xassembler", Meaning::Ignored},
};

constexpr StringLiteral KeptSwitches[] = {
    "-nostdinc",      "-nostdinc++",         "-stdlib=libc++", "-pthread",
    "-march=native",  "-funsigned-char",     "-fsigned-char",  "-fshort-enums",
    "-fshort-wchar",  "-fms-extensions",     "-fchar8_t",      "-fno-char8_t",
    "-ffreestanding", "-fno-operator-names", "-fgnu89-inline"};

// These select intrinsics, and exist only when the machine is an x86.
[[maybe_unused]] constexpr StringLiteral X86Switches[] = {
    "-msse3",     "-mssse3",    "-msse4.1",   "-msse4.2",
    "-mavx",      "-mavx2",     "-mfma",      "-mf16c",
    "-mbmi",      "-mbmi2",     "-mavxvnni",  "-mavx512f",
    "-mavx512cd", "-mavx512vl", "-mavx512dq", "-mavx512bw"};

void Reader::readArchitecture(StringRef Text) {
  // The newest one named: its code is the least likely to be compiled out.
  for (StringRef Number = Text.drop_until(isDigit); !Number.empty();
       Number = Number.drop_until(isDigit)) {
    unsigned Version = 0;
    if (Number.consumeInteger(10, Version))
      return;
    Into.Architecture = std::max(Into.Architecture, Version);
  }
}

void Reader::readGpuOptions(StringRef List) {
  SmallVector<StringRef> Words;
  SplitString(List, Words, ",:");
  for (const StringRef Word : Words) {
    if (Word.starts_with("cc"))
      readArchitecture(Word);
    Into.Target.Memory =
        StringSwitch<std::optional<MemoryModel>>(Word)
            .Cases({"separate", "nomanaged"}, MemoryModel::Separate)
            .Case("managed", MemoryModel::Managed)
            .Case("unified", MemoryModel::Unified)
            .Default(Into.Target.Memory);
  }
  // `-gpu=unified,nomanaged` still shares all memory.
  if (is_contained(Words, "unified"))
    Into.Target.Memory = MemoryModel::Unified;
}

static void readFortranSwitch(StringRef Flag, FortranFlags &Into) {
  constexpr unsigned Unlimited = 1000000;
  if (is_contained({"-ffixed-form", "-Mfixed", "-Mnofree"}, Flag))
    Into.IsFixedForm = true;
  if (is_contained({"-ffree-form", "-Mfree", "-Mfreeform"}, Flag))
    Into.IsFixedForm = false;
  Into.HasWideReals |= is_contained({"-r8", "-Mr8", "-fdefault-real-8"}, Flag);
  Into.HasWideIntegers |= is_contained({"-i8", "-fdefault-integer-8"}, Flag);
  if (Flag == "-Mextend")
    Into.Columns = 132;
  if (Flag.consume_front("-ffixed-line-length") &&
      (Flag.substr(1).getAsInteger(10, Into.Columns) || Into.Columns == 0 ||
       Into.Columns > Unlimited))
    Into.Columns = Unlimited;
}

void Reader::readSwitch(StringRef Flag) {
  readFortranSwitch(Flag, Into.Fortran);
  const auto [Name, Value] = Flag.split('=');
  const bool NamesCpuOnly =
      (Value.contains("host") || Value.contains("multicore")) &&
      !Value.contains("gpu") && !Value.contains("tesla");
  if (is_contained({"-acc", "-ta", "-gpu", "-stdpar", "-cuda", "-Mcuda"},
                   Name) &&
      Into.Family == Compiler::Other)
    Into.Family = Compiler::Nvhpc;

  if (Name == "-acc" || Name == "-ta" || Name == "-fopenacc") {
    Into.OpenAcc = true;
    Into.Target.AccOffload &= !NamesCpuOnly;
    readGpuOptions(Name == "-ta" ? Value : "");
  } else if (Name == "-noacc" || Name == "-fno-openacc") {
    Into.OpenAcc = false;
  } else if (Flag == "-foffload=disable") {
    Into.Target.AccOffload = false;
  } else if (Name == "-gpu") {
    readGpuOptions(Value);
  } else if (Name == "-stdpar" || Name == "-nostdpar") {
    Into.Target.Stdpar = Name == "-stdpar" && !NamesCpuOnly;
  } else if (Name == "-cuda" || Name == "-Mcuda") {
    Into.Language = "cuda";
  } else if (is_contained({"-dc", "--device-c", "-fgpu-rdc"}, Flag)) {
    Into.RelocatableDeviceCode = true;
  } else if (is_contained({"-fopenmp", "-mp"}, Name)) {
    // The checks follow the code under OpenMP's directives as plain code.
    Into.Kept.emplace_back("-D_OPENMP=201511");
  } else if (Flag.starts_with("--c++") ||
             is_contained({"-c89", "-c99", "-c11", "-c17"}, Flag)) {
    Into.Standard = Flag.ltrim('-');
  } else if (is_contained(KeptSwitches, Flag)) {
    Into.Kept.push_back(Flag.str());
  }
#ifdef __x86_64__
  if (is_contained(X86Switches, Flag))
    Into.Kept.push_back(Flag.str());
#endif
}

Error Reader::readText(StringRef Text, unsigned Depth) {
  BumpPtrAllocator Arena;
  StringSaver Strings(Arena);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Text, Strings, Words);
  return read(SmallVector<StringRef>(Words.begin(), Words.end()), Depth + 1);
}

Error Reader::readFile(StringRef Name, unsigned Depth) {
  SmallString<128> Path(Name);
  sys::path::make_absolute(Directory, Path);
  if (Depth >= MaxNesting)
    return createStringError("options file '" + Path + "' includes itself");
  const ErrorOr<std::unique_ptr<MemoryBuffer>> File =
      MemoryBuffer::getFile(Path);
  if (!File)
    return createStringError("cannot read options file '" + Path +
                             "': " + File.getError().message());
  StringRef Text = (*File)->getBuffer();
  Text.consume_front("\xEF\xBB\xBF");
  return readText(Text, Depth);
}

/// Splits one of nvcc's lists at the commas that have no backslash.
static SmallVector<std::string> splitList(StringRef List) {
  SmallVector<std::string> Items(1);
  while (!List.empty()) {
    if (List.consume_front("\\,"))
      Items.back() += ',';
    else if (List.consume_front(","))
      Items.emplace_back();
    else
      Items.back() += std::exchange(List, List.drop_front()).front();
  }
  return Items;
}

Error Reader::readValue(const ValueFlag &Flag, StringRef Value,
                        unsigned Depth) {
  const bool IsNvcc = Into.Family == Compiler::Nvcc;
  switch (Flag.Means) {
  case Meaning::Path:
    for (const std::string &Path :
         IsNvcc ? splitList(Value) : SmallVector<std::string>{Value.str()})
      Into.Paths.push_back({Flag.ForClang, Path});
    break;
  case Meaning::Macro:
    if (!Value.empty())
      Into.Kept.push_back(Flag.ForClang.str() +
                          (IsNvcc ? join(splitList(Value), ",") : Value.str()));
    break;
  case Meaning::Language:
    Value.consume_back("-header");
    if (is_contained({"c", "c++", "cu", "cuda"}, Value))
      Into.Language = Value == "cu" ? "cuda" : Value;
    break;
  case Meaning::Standard:
    Into.Standard = Value;
    break;
  case Meaning::Architecture:
    readArchitecture(Value);
    break;
  case Meaning::CudaPath:
    Into.CudaPath = Value;
    break;
  case Meaning::OptionsFile:
    for (const std::string &Name : splitList(Value))
      if (Error Failure = readFile(Name, Depth))
        return Failure;
    break;
  case Meaning::HostFlags:
    return readText(join(splitList(Value.trim('"')), " "), Depth);
  case Meaning::Relocatable:
    Into.RelocatableDeviceCode = Value == "true";
    break;
  case Meaning::Ignored:
    break;
  }
  return Error::success();
}

static bool isSpelling(const ValueFlag &Flag, StringRef Argument) {
  if (!Argument.consume_front(Flag.Name))
    return false;
  return Argument.empty() || Argument.front() == '=' ||
         (!Flag.Name.starts_with("--") &&
          (Flag.Means <= Meaning::Language || Flag.Name == "-Xcompiler"));
}

Error Reader::read(ArrayRef<StringRef> Arguments, unsigned Depth) {
  while (!Arguments.empty()) {
    StringRef Argument = Arguments.consume_front();
    if (Argument == "-Xclang")
      continue;
    if (Argument == "-include" && !Arguments.empty() &&
        Arguments[0] == "-Xclang")
      Arguments.consume_front();
    if (Argument.consume_front("@")) {
      if (Error Failure = readFile(Argument, Depth))
        return Failure;
      continue;
    }
    const auto *Flag = find_if(ValueFlags, [&](const ValueFlag &Known) {
      return isSpelling(Known, Argument);
    });
    if (Flag == std::end(ValueFlags)) {
      readSwitch(Argument);
      continue;
    }
    StringRef Value = Argument.drop_front(Flag->Name.size());
    if (Value.empty() && Arguments.empty())
      break;
    if (Value.empty())
      Value = Arguments.consume_front();
    else
      Value.consume_front("=");
    if (Error Failure = readValue(*Flag, Value, Depth))
      return Failure;
  }
  return Error::success();
}

size_t skipLaunchers(ArrayRef<std::string> Command) {
  auto IsLauncher = [](StringRef Word) {
    return is_contained({"ccache", "sccache", "distcc", "icecc", "buildcache",
                         "env", "time", "kokkos_launch_compiler"},
                        sys::path::stem(Word)) ||
           (!Word.starts_with("-") && Word.contains('=') &&
            !Word.split('=').first.contains('/'));
  };
  return find_if_not(Command, IsLauncher) - Command.begin();
}

Expected<Flags> readFlags(StringRef Program, ArrayRef<std::string> Arguments,
                          StringRef Directory) {
  Flags Result;
  Result.Program = Program;
  const StringRef Name = sys::path::filename(Program);
  if (Name.starts_with("nvcc"))
    Result.Family = Compiler::Nvcc;
  else if (Name.starts_with("nvc") || Name.starts_with("nvfortran") ||
           Name.starts_with("pgc") || Name.starts_with("pgf"))
    Result.Family = Compiler::Nvhpc;
  if (Error Failure =
          Reader(Result, Directory).read(SmallVector<StringRef>(Arguments), 0))
    return Failure;
  return Result;
}

} // namespace gputidy
