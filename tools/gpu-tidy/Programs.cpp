#include "Programs.h"
#include "Program/Archive.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace gputidy {

Error Programs::append(StringRef Bytes) {
  if (!Spool) {
    SmallString<128> Path;
    if (const std::error_code Failure =
            sys::fs::createTemporaryFile("gpu-tidy", "", Descriptor, Path))
      return errorCodeToError(Failure);
    std::ignore = sys::fs::remove(Path);
    Spool = std::make_unique<raw_fd_ostream>(Descriptor, /*shouldClose=*/true,
                                             /*unbuffered=*/true);
  }
  *Spool << Bytes;
  const std::error_code Failure = Spool->error();
  Spool->clear_error();
  if (Failure)
    Spool->seek(Spool->tell());
  return errorCodeToError(Failure);
}

void Programs::take(const Pass &Done, uint64_t Checksum, FileResult &From) {
  const std::string Bytes = std::exchange(From.Program, {});
  std::optional<ir::Summary> Has =
      ir::loadSummary(std::exchange(From.Summary, {}));
  if (!Has) {
    LacksFiles |= From.hasErrors() && !isHeader(Done.Of->File);
  } else if (Error Failure = append(Bytes)) {
    LacksFiles = true;
    From.Found.push_back(failure("cannot write a temporary file: " +
                                 toString(std::move(Failure))));
  } else {
    All.push_back({Done, Checksum, std::move(*Has), xxh3_64bits(Bytes),
                   Spool->tell() - Bytes.size(), Bytes.size()});
  }
}

ir::Catalog Programs::close(bool StandAlone) {
  std::ranges::sort(All, {}, [](const Entry &Next) {
    return std::tie(Next.From.Of->File, Next.From.IsForDevice, Next.Checksum);
  });
  std::vector<ir::Catalog::File> Files;
  for (const Entry &Next : All) {
    const Job &Work = *Next.From.Of;
    Files.push_back(
        {Work.File, &Next.Has, xxh3_64bits(join(Work.Command.Arguments, " ")),
         Next.Contents,
         !StandAlone && !Next.From.IsForDevice && !isHeader(Work.File)});
  }
  return {std::move(Files), LacksFiles && !StandAlone};
}

Expected<std::string> Programs::read(unsigned Number) const {
  const ErrorOr<std::unique_ptr<MemoryBuffer>> Bytes =
      MemoryBuffer::getOpenFileSlice(Descriptor, "programs", All[Number].Size,
                                     All[Number].Offset);
  if (!Bytes)
    return errorCodeToError(Bytes.getError());
  return (*Bytes)->getBuffer().str();
}

} // namespace gputidy
