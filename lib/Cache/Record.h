// The result of one parse as bytes: as a worker hands it back, and as the cache
// keeps it.

#ifndef GPUTIDY_CACHE_RECORD_H
#define GPUTIDY_CACHE_RECORD_H

#include "Cache/Observations.h"

namespace gputidy {

struct Record {
  /// The findings, or a precompiled header.
  llvm::StringRef Payload;
  /// The user's code tests `__CUDA_ARCH__`.
  bool AsksArchitecture = false;
  /// The key and checksum of the preamble that this one continues, if any.
  llvm::StringRef BaseKey = {};
  uint64_t BaseChecksum = 0;
  std::vector<std::pair<llvm::StringRef, uint64_t>> Observed = {};

  /// Set in a record that has been read.
  uint64_t Checksum = 0;
  std::shared_ptr<llvm::MemoryBuffer> Bytes = {};

  void write(llvm::raw_ostream &Out) const;
  /// Nothing if the bytes are damaged.
  static std::optional<Record> read(std::unique_ptr<llvm::MemoryBuffer> Bytes);
};

} // namespace gputidy

#endif
