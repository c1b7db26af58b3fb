// Finding the headers of a CUDA toolkit.

#ifndef GPUTIDY_COMMAND_TOOLKIT_H
#define GPUTIDY_COMMAND_TOOLKIT_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace gputidy {

struct Toolkit {
  /// The folder of cuda_runtime.h.
  std::string Headers;
  /// As in CUDART_VERSION: 13000 for 13.0.
  unsigned Version = 0;
};

/// The toolkit whose top folder, or folder of headers, is Root.
std::optional<Toolkit> toolkitAt(llvm::StringRef Root);

/// The toolkit of a compiler, which may be empty; else the one that the
/// environment names, or one in a usual place or at Fallback.
std::optional<Toolkit> findToolkit(llvm::StringRef Compiler,
                                   llvm::StringRef Fallback);

} // namespace gputidy

#endif
