// The layout: a checksum, the payload's size, the payload, and then the other
// members. Each string ends in a zero byte.

#include "Cache/Record.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace gputidy {

constexpr endianness Order = endianness::little;

void Record::write(raw_ostream &Out) const {
  SmallString<0> Body;
  raw_svector_ostream Stream(Body);
  support::endian::Writer Numbers(Stream, Order);
  Numbers.write<uint64_t>(Payload.size());
  Stream << Payload << static_cast<char>(AsksArchitecture) << BaseKey << '\0';
  Numbers.write(BaseChecksum);
  for (const auto &[Question, Answer] : Observed) {
    Stream << Question << '\0';
    Numbers.write(Answer);
  }
  support::endian::write(Out, xxh3_64bits(Body), Order);
  Out << Body;
}

std::optional<Record> Record::read(std::unique_ptr<MemoryBuffer> Bytes) {
  DataExtractor Data(Bytes->getBuffer(), Order == endianness::little, 0);
  DataExtractor::Cursor At(0);
  Record Result;
  Result.Checksum = Data.getU64(At);
  const bool IsIntact =
      At && Result.Checksum == xxh3_64bits(Data.getData().substr(At.tell()));
  const uint64_t Size = Data.getU64(At);
  Result.Payload = Data.getBytes(At, Size);
  Result.AsksArchitecture = Data.getU8(At) != 0;
  Result.BaseKey = Data.getCStrRef(At);
  Result.BaseChecksum = Data.getU64(At);
  while (IsIntact && At && !Data.eof(At)) {
    const StringRef Question = Data.getCStrRef(At);
    Result.Observed.emplace_back(Question, Data.getU64(At));
  }
  if (errorToBool(At.takeError()) || !IsIntact)
    return std::nullopt;
  Result.Bytes = std::move(Bytes);
  return Result;
}

} // namespace gputidy
