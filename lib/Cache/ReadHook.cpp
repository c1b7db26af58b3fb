#include "Cache/ReadHook.h"

using namespace llvm;

namespace gputidy {

namespace {

class HookedFile : public vfs::File {
public:
  HookedFile(std::unique_ptr<vfs::File> Real, const Twine &Path,
             const ReadHook::Function &Visit)
      : Real(std::move(Real)), Path(Path.str()), Visit(Visit) {}

  ErrorOr<vfs::Status> status() override { return Real->status(); }
  ErrorOr<std::string> getName() override { return Real->getName(); }
  std::error_code close() override { return Real->close(); }

  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name,
                                                   int64_t Size,
                                                   bool /*EndsInNull*/,
                                                   bool IsVolatile) override {
    const auto Read = Real->getBuffer(Name, Size, false, IsVolatile);
    if (!Read)
      return Read.getError();
    auto Copy = WritableMemoryBuffer::getNewUninitMemBuffer(
        (*Read)->getBufferSize(), Name);
    if (!Copy)
      return std::make_error_code(std::errc::not_enough_memory);
    copy((*Read)->getBuffer(), Copy->getBufferStart());
    Visit(Path, *Copy);
    return Copy;
  }

private:
  std::unique_ptr<vfs::File> Real;
  std::string Path;
  const ReadHook::Function &Visit;
};

} // namespace

ErrorOr<std::unique_ptr<vfs::File>>
ReadHook::openFileForRead(const Twine &Path) {
  auto Opened = ProxyFileSystem::openFileForRead(Path);
  if (!Opened)
    return Opened;
  return std::make_unique<HookedFile>(std::move(*Opened), Path, Visit);
}

} // namespace gputidy
