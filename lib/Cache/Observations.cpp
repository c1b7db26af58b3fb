#include "Cache/Observations.h"
#include "Cache/ReadHook.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace gputidy {

namespace {
enum Question : char { Kind = 'K', Contents = 'C', Listing = 'L' };
} // namespace

static uint64_t answer(const ErrorOr<vfs::Status> &Found) {
  return Found ? 1 + static_cast<uint64_t>(Found->getType()) : 0;
}

static uint64_t answer(const ErrorOr<std::unique_ptr<MemoryBuffer>> &Read) {
  return Read ? xxh3_64bits((*Read)->getBuffer()) : 0;
}

static uint64_t list(vfs::FileSystem &Files, const Twine &Folder) {
  uint64_t Sum = 0;
  std::error_code Failure;
  for (vfs::directory_iterator Next = Files.dir_begin(Folder, Failure), End;
       Next != End && !Failure; Next.increment(Failure))
    Sum += xxh3_64bits(sys::path::filename(Next->path()));
  return Sum;
}

static void note(Observations &Into, Question Asked, const Twine &Path,
                 uint64_t Answer) {
  SmallString<256> Absolute;
  Path.toVector(Absolute);
  if (sys::fs::make_absolute(Absolute))
    return;
  const auto [Entry, IsNew] = Into.try_emplace(
      (Twine(static_cast<char>(Asked)) + Absolute).str(), Answer);
  // It has changed during the parse, and no later answer is to match.
  if (!IsNew && Entry->second != Answer)
    Entry->second = ~uint64_t{0};
}

namespace {

class ObservedFiles : public ReadHook {
public:
  explicit ObservedFiles(Observations &Into)
      : ReadHook(vfs::getRealFileSystem(),
                 [&Into](StringRef Path, const MemoryBuffer &Read) {
                   note(Into, Contents, Path, xxh3_64bits(Read.getBuffer()));
                 }),
        Into(Into) {}

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    ErrorOr<vfs::Status> Found = ProxyFileSystem::status(Path);
    note(Into, Kind, Path, answer(Found));
    return Found;
  }

  bool exists(const Twine &Path) override { return !status(Path).getError(); }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    auto Opened = ReadHook::openFileForRead(Path);
    if (Opened)
      note(Into, Kind, Path, answer((*Opened)->status()));
    else
      note(Into, Contents, Path, 0);
    return Opened;
  }

  vfs::directory_iterator dir_begin(const Twine &Folder,
                                    std::error_code &Failure) override {
    note(Into, Listing, Folder, list(getUnderlyingFS(), Folder));
    return ProxyFileSystem::dir_begin(Folder, Failure);
  }

private:
  Observations &Into;
};

} // namespace

IntrusiveRefCntPtr<vfs::FileSystem> observedFileSystem(Observations &Into) {
  return makeIntrusiveRefCnt<ObservedFiles>(Into);
}

bool Observer::confirms(StringRef Question, uint64_t Answer) {
  const auto [Entry, IsNew] = Known.try_emplace(Question);
  if (IsNew) {
    vfs::FileSystem &Files = *vfs::getRealFileSystem();
    const StringRef Path = Question.drop_front();
    if (Question.front() == Kind)
      Entry->second = answer(Files.status(Path));
    else if (Question.front() == Contents)
      Entry->second = answer(Files.getBufferForFile(Path));
    else
      Entry->second = list(Files, Path);
  }
  return Entry->second == Answer;
}

} // namespace gputidy
