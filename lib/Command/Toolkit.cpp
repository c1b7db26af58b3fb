#include "Command/Toolkit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace gputidy {

std::optional<Toolkit> toolkitAt(StringRef Root) {
  for (const StringRef Folder :
       {"/targets/x86_64-linux/include", "/targets/sbsa-linux/include",
        "/include", ""}) {
    const std::string Headers = (Root + Folder).str();
    const ErrorOr<std::unique_ptr<MemoryBuffer>> Api =
        MemoryBuffer::getFile(Headers + "/cuda_runtime_api.h");
    if (Root.empty() || !Api ||
        !sys::fs::exists(Headers + "/crt/host_config.h"))
      continue;
    Toolkit Found = {Headers};
    StringRef Number =
        (*Api)->getBuffer().split("#define CUDART_VERSION").second.ltrim();
    if (!Number.consumeInteger(10, Found.Version))
      return Found;
  }
  return std::nullopt;
}

/// The folder above the `bin` that a program is really in; empty if none.
static std::string rootOf(StringRef Program) {
  const ErrorOr<std::string> Path = Program.empty()
                                        ? ErrorOr<std::string>(std::string())
                                        : sys::findProgramByName(Program);
  SmallString<128> Real;
  if (!Path || sys::fs::real_path(*Path, Real))
    return "";
  return sys::path::parent_path(sys::path::parent_path(Real)).str();
}

std::optional<Toolkit> findToolkit(StringRef Compiler, StringRef Fallback) {
  auto Variable = [](StringRef Name) {
    return sys::Process::GetEnv(Name).value_or("");
  };
  const std::string Own = rootOf(Compiler);
  // The HPC SDK keeps its toolkit beside the folder of its compilers.
  for (const std::string &Root :
       {Own, Own.empty() ? Own : Own + "/../cuda", Variable("CUDA_PATH"),
        Variable("CUDA_HOME"), Variable("CUDAToolkit_ROOT"), rootOf("nvcc"),
        Variable("CONDA_PREFIX"), std::string("/usr/local/cuda"),
        std::string("/opt/cuda"), std::string("/usr"), Fallback.str()})
    if (std::optional<Toolkit> Found = toolkitAt(Root))
      return Found;
  return std::nullopt;
}

} // namespace gputidy
