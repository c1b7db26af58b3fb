#include "Cache/Cache.h"
#include "clang/Basic/Version.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/xxhash.h"
#include <fcntl.h>
#include <sys/stat.h>

using namespace llvm;

namespace gputidy {

static std::string digestOf(StringRef Bytes) {
  const XXH128_hash_t Hash = xxh3_128bits(arrayRefFromStringRef(Bytes));
  return utohexstr(Hash.high64, true, 16) + utohexstr(Hash.low64, true, 16);
}

std::string keyOf(ArrayRef<std::string> Inputs) {
  return digestOf(join(Inputs, StringRef("\0", 1)));
}

Expected<Cache> Cache::open(StringRef Folder, uint64_t MaxBytes,
                            StringRef Program) {
  std::error_code Failure =
      sys::fs::create_directories(Folder, true, sys::fs::owner_all);
  if (!Failure)
    Failure = sys::fs::access(Folder + "/.", sys::fs::AccessMode::Write);
  if (Failure)
    return createStringError("cannot use the cache folder '" + Folder +
                             "': " + Failure.message());
  const ErrorOr<std::unique_ptr<MemoryBuffer>> Code =
      MemoryBuffer::getFile(Program, false, false);
  if (!Code)
    return createFileError(Program, Code.getError());
  Cache Opened;
  Opened.Folder = Folder;
  Opened.MaxBytes = MaxBytes;
  Opened.Tool = digestOf((*Code)->getBuffer()) + clang::getClangFullVersion();
  return Opened;
}

std::string Cache::pathOf(StringRef Key) const {
  // pruneCache removes only files with this prefix.
  return Folder + "/llvmcache-" + keyOf({Tool, Key.str()});
}

std::optional<Record> Cache::find(StringRef Key) {
  if (!isOn())
    return std::nullopt;
  const std::string Path = pathOf(Key);
  ErrorOr<std::unique_ptr<MemoryBuffer>> Bytes =
      MemoryBuffer::getFile(Path, false, false);
  std::optional<Record> Entry =
      Bytes ? Record::read(std::move(*Bytes)) : std::nullopt;
  if (!Entry || !all_of(Entry->Observed, [&](const auto &Earlier) {
        return Now.confirms(Earlier.first, Earlier.second);
      }))
    return std::nullopt;
  // Many file systems do not note the time of a read, which pruning goes by.
  utimensat(AT_FDCWD, Path.c_str(), nullptr, 0);
  return Entry;
}

Expected<Record> Cache::keep(StringRef Key,
                             Expected<std::unique_ptr<MemoryBuffer>> Output) {
  if (!Output)
    return Output.takeError();
  std::optional<Record> Result = Record::read(std::move(*Output));
  if (!Result)
    return createStringError("the analysis gave a result that cannot be read");
  write(Key, Result->Bytes->getBuffer());
  return std::move(*Result);
}

void Cache::write(StringRef Key, StringRef Bytes) {
  if (!isOn() || Bytes.size() > MaxBytes)
    return;
  // Not writeToOutput: each call of that adds to a list that it searches, which
  // makes thousands of entries slow. Pruning removes what a kill leaves behind.
  const std::string Path = pathOf(Key);
  int Descriptor = -1;
  SmallString<128> Draft;
  if (sys::fs::createUniqueFile(Path + ".%%%%%%", Descriptor, Draft))
    return;
  raw_fd_ostream Out(Descriptor, /*shouldClose=*/true);
  Out << Bytes;
  Out.close();
  if (Out.has_error() || sys::fs::rename(Draft, Path))
    std::ignore = sys::fs::remove(Draft);
  Out.clear_error();
  Written += Bytes.size();
  if (Written > MaxBytes / 4)
    prune();
}

void Cache::prune() {
  if (!isOn())
    return;
  Written = 0;
  CachePruningPolicy Policy;
  Policy.Interval = Policy.Expiration = std::chrono::seconds(0);
  Policy.MaxSizeBytes = MaxBytes;
  pruneCache(Folder, Policy);
}

} // namespace gputidy
