// All that a parse has learnt from the file system. Its result holds for as
// long as the same questions get the same answers.

#ifndef GPUTIDY_CACHE_OBSERVATIONS_H
#define GPUTIDY_CACHE_OBSERVATIONS_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace gputidy {

/// Keys are a letter for the kind of question, and then an absolute path. A
/// header that was looked for in vain counts too, since it may yet appear.
using Observations = llvm::StringMap<uint64_t>;

/// The real file system. Into must outlive it.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
observedFileSystem(Observations &Into);

/// Answers the questions anew, each only once.
class Observer {
public:
  bool confirms(llvm::StringRef Question, uint64_t Answer);

private:
  Observations Known;
};

} // namespace gputidy

#endif
