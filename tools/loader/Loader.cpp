// The file that a host is told to load. It names no symbol of LLVM, so it loads
// into any version, and can say why the checks beside it do not.

#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <filesystem>

[[noreturn]] static void fail(const std::string &Why) {
  std::fprintf(stderr,
               "gpu-tidy: error: this plugin needs " HOST " of LLVM 22: %s\n",
               Why.c_str());
  // The host would go on without the checks, and the run would look clean.
  std::_Exit(2);
}

static void *loadChecks() {
  using VersionGetter = void(unsigned *, unsigned *, unsigned *);
  if (void *GetVersion = dlsym(RTLD_DEFAULT, "LLVMGetVersion")) {
    unsigned Major = 0;
    reinterpret_cast<VersionGetter *>(GetVersion)(&Major, nullptr, nullptr);
    if (Major != 22)
      fail("it is loaded into LLVM " + std::to_string(Major));
  }
  Dl_info Self = {};
  dladdr(reinterpret_cast<void *>(&loadChecks), &Self);
  std::error_code Ignored;
  const std::filesystem::path Checks =
      std::filesystem::canonical(Self.dli_fname, Ignored).parent_path() /
      CHECKS;
  void *Handle = dlopen(Checks.c_str(), RTLD_NOW);
  if (!Handle)
    fail(dlerror());
  return Handle;
}

[[maybe_unused]] static void *const Loaded = loadChecks();

#ifdef ANALYZER_VERSION
// NOLINTBEGIN(readability-identifier-naming): Clang looks for these names.
extern "C" const char clang_analyzerAPIVersionString[] = ANALYZER_VERSION;
extern "C" void clang_registerCheckers(void *Registry) {
  reinterpret_cast<void (*)(void *)>(dlsym(Loaded, "registerGpuCheckers"))(
      Registry);
}
// NOLINTEND(readability-identifier-naming)
#endif
