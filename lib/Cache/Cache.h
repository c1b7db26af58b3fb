// A folder of records. Runs may share it, since an entry is only ever replaced
// whole.

#ifndef GPUTIDY_CACHE_CACHE_H
#define GPUTIDY_CACHE_CACHE_H

#include "Cache/Record.h"

namespace gputidy {

/// A name for what is computed from these inputs.
std::string keyOf(llvm::ArrayRef<std::string> Inputs);

class Cache {
public:
  /// One that keeps nothing.
  Cache() = default;

  /// Entries that another Program has made are not used.
  static llvm::Expected<Cache> open(llvm::StringRef Folder, uint64_t MaxBytes,
                                    llvm::StringRef Program);

  bool isOn() const { return !Folder.empty(); }
  /// The entry, if it is intact and all that it has observed still holds.
  std::optional<Record> find(llvm::StringRef Key);
  /// Reads what a worker has written, and keeps it. A full disk costs only the
  /// entry.
  llvm::Expected<Record>
  keep(llvm::StringRef Key,
       llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> Output);
  /// Removes the entries that were used longest ago, down to the size bound.
  void prune();

private:
  void write(llvm::StringRef Key, llvm::StringRef Bytes);
  std::string pathOf(llvm::StringRef Key) const;

  std::string Folder;
  std::string Tool;
  uint64_t MaxBytes = 0;
  uint64_t Written = 0;
  Observer Now;
};

} // namespace gputidy

#endif
