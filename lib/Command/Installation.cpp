#include "Command/Installation.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gputidy {

Installation Installation::ofProgram(const char *Name) {
  const std::string Program = sys::fs::getMainExecutable(Name, nullptr);
  const std::string Prefix =
      sys::path::parent_path(sys::path::parent_path(Program)).str();
  const std::string Shared = Prefix + "/share/gpu-tidy";
  // A self-contained package has a copy of Clang's headers.
  return {Program, Prefix, Shared + "/include", Shared + "/checks",
          sys::fs::is_directory(Shared + "/clang") ? Shared + "/clang"
                                                   : CLANG_RESOURCE_FOLDER};
}

} // namespace gputidy
