// Feeds text to the configuration's parser: as a whole, and as the value of
// each option.

#include "Api/Declarations.h"
#include "CheckOptions.h"
#include "llvm/Support/SourceMgr.h"

using namespace gputidy;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  const std::string Text(reinterpret_cast<const char *>(Data), Size);
  if (const auto Parsed = clang::tidy::parseConfigurationWithDiags(
          {Text, "input"}, [](const llvm::SMDiagnostic &) {}))
    llvm::consumeError(validate(*Parsed));
  for (const Option &Known : allOptions()) {
    Settings Read;
    if (llvm::errorToBool(Known.set(Text, Read)))
      continue;
    llvm::consumeError(api::readDeclarations(Read).takeError());
    // What is printed must read back.
    if (llvm::errorToBool(Known.set(Known.Print(Read), Read)))
      abort();
  }
  return 0;
}
