#include "ToolkitHeaders.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace clang;
namespace fs = llvm::sys::fs;

namespace gputidy {

/// The paths of the files at the top of the toolkit's include folder.
static std::vector<std::string> toolkitHeaders(const HeaderSearch &Search) {
  std::vector<std::string> Paths;
  for (const DirectoryLookup &Folder :
       llvm::make_range(Search.system_dir_begin(), Search.system_dir_end())) {
    if (!fs::exists(Folder.getName() + "/driver_types.h"))
      continue;
    std::error_code Failure;
    for (fs::directory_iterator Next(Folder.getName(), Failure), End;
         Next != End && !Failure; Next.increment(Failure))
      Paths.push_back(Next->path());
    break;
  }
  return Paths;
}

namespace {

class WrapperWatcher : public PPCallbacks {
public:
  explicit WrapperWatcher(Preprocessor &PP) : PP(PP) {}

  void FileChanged(SourceLocation Loc, FileChangeReason /*Reason*/,
                   SrcMgr::CharacteristicKind /*Kind*/,
                   FileID /*From*/) override {
    const bool IsWrapper = PP.getSourceManager().getFilename(Loc).ends_with(
        "/__clang_cuda_runtime_wrapper.h");
    if (std::exchange(InWrapper, IsWrapper) == IsWrapper)
      return;
    HeaderSearch &Search = PP.getHeaderSearchInfo();
    if (Paths.empty())
      Paths = toolkitHeaders(Search);
    for (const std::string &Path : Paths)
      Search.AddIncludeAlias(
          ("\"" + llvm::sys::path::filename(Path) + "\"").str(),
          InWrapper ? StringRef(Path) : StringRef());
  }

private:
  Preprocessor &PP;
  std::vector<std::string> Paths;
  bool InWrapper = false;
};

} // namespace

void pinToolkitHeaders(Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<WrapperWatcher>(PP));
}

} // namespace gputidy
