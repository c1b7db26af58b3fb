// The program gpu-clangd: clangd with the checks linked in.

#include "Command/Installation.h"
#include "llvm/Support/raw_ostream.h"
#include <memory>
#include <vector>

namespace clang::clangd {

int clangdMain(int Count, char **Words);

class SymbolIndex {};

namespace remote {
/// The real one needs gRPC.
std::unique_ptr<SymbolIndex> getClient(llvm::StringRef /*Address*/,
                                       llvm::StringRef /*Root*/) {
  llvm::errs() << "gpu-clangd: remote indexes are not supported\n";
  return nullptr;
}
} // namespace remote
} // namespace clang::clangd

int main(int Count, char **Words) {
  // clangd would look for Clang's headers beside this program.
  std::string Resources =
      "--resource-dir=" + gputidy::Installation::ofProgram(Words[0]).Resources;
  std::vector<char *> All(Words, Words + Count + 1);
  All.insert(All.begin() + 1, Resources.data());
  return clang::clangd::clangdMain(Count + 1, All.data());
}
