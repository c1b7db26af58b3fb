// Lets a host that must answer quickly put a file's analysis off.

#ifndef GPUTIDY_PLUGIN_PACER_H
#define GPUTIDY_PLUGIN_PACER_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <memory>

namespace gputidy {

/// One is made before each parse.
class Pacer {
public:
  /// It asks ShouldStop now and then, and reports nothing if it has stopped.
  /// The answer must not go back to false.
  using Analysis =
      llvm::function_ref<void(llvm::function_ref<bool()> ShouldStop)>;

  virtual ~Pacer() = default;
  /// Called after the parse of Text.
  virtual void run(llvm::StringRef /*Text*/, Analysis Analyse) {
    Analyse([] { return false; });
  }

  /// A host sets this before its first parse.
  static inline std::unique_ptr<Pacer> (*Make)(llvm::StringRef File) =
      [](llvm::StringRef) { return std::make_unique<Pacer>(); };
};

} // namespace gputidy

#endif
