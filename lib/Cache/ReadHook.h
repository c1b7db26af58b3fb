// A file system that shows each file to a function as it is read.

#ifndef GPUTIDY_CACHE_READHOOK_H
#define GPUTIDY_CACHE_READHOOK_H

#include "llvm/Support/VirtualFileSystem.h"
#include <functional>

namespace gputidy {

class ReadHook : public llvm::vfs::ProxyFileSystem {
public:
  /// The bytes are a copy: they do not change with the file, and the reader
  /// gets them as they are left.
  using Function =
      std::function<void(llvm::StringRef Path, llvm::WritableMemoryBuffer &)>;

  ReadHook(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Real, Function Visit)
      : ProxyFileSystem(std::move(Real)), Visit(std::move(Visit)) {}

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;

private:
  Function Visit;
};

} // namespace gputidy

#endif
