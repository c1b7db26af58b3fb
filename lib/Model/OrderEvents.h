// Things that a program does in the wrong order. Only the flow analysis knows
// the state that they meet, so it records these and no others.

#ifndef GPUTIDY_MODEL_ORDEREVENTS_H
#define GPUTIDY_MODEL_ORDEREVENTS_H

#include "Model/Extent.h"
#include "Model/Object.h"

namespace gputidy {

/// Work that a stream or an OpenACC queue has yet to do with a buffer.
struct QueuedUse {
  enum Activity : uint8_t { CudaCopy, AccTransfer, Compute };

  Site At;
  Activity What;
  /// As in "stream 's'" or "queue 1".
  llvm::StringRef Queue;

  const char *noun() const { return What == Compute ? "kernel" : "copy"; }
  /// The runtime stages a copy of pageable memory, though it does not promise
  /// to.
  bool isStaged(const Object &Block, bool Pinned) const {
    return What == CudaCopy && !Pinned && Block.Where != Space::Managed;
  }
};

/// Memory that goes away while queued work may still use it.
struct EarlyRelease {
  enum Cause : uint8_t {
    Freed,
    FreedPinned,
    OutOfScope,
    Unregistered,
    Unmapped
  };

  Site At;
  Cause How;
  const Object *Block;
  /// It was page-locked when the work was queued.
  bool Pinned;
  QueuedUse Use;
};

/// The host, or another queue, touching memory that queued work still uses.
struct EarlyAccess {
  Site At;
  const Object *Block;
  bool Writes;
  /// The other queue; empty for the host.
  llvm::StringRef By;
  QueuedUse Use;
  bool UseWrites;
  bool Pinned;
  /// The work is a kernel that does not use this block, but may claim all
  /// managed memory.
  bool IsUnrelated = false;
  /// What is touched is the OpenACC device copy.
  bool OnDeviceCopy = false;
};

/// How a block came to an end.
struct Deallocation {
  Site At;
  llvm::StringRef Function;
};

/// A use or a second release of GPU memory that is gone.
struct FreedUse {
  enum Form : uint8_t { OnHost, OnDevice, ByCall, Presumed, Released };

  Site At;
  Form Kind;
  const Object *Block;
  const Deallocation *End;
};

/// GPU memory whose last pointer goes away.
struct Leak {
  enum Cause : uint8_t { OutOfScope, Overwritten, HolderFreed };

  Site At;
  Cause How;
  const Object *Block;
  /// What held the pointer.
  const Object *Holder;
  /// It happens only if a GPU call fails.
  bool NeedsFailure = false;
};

/// An OpenACC action that does not fit the present table.
struct MappingFault {
  enum Form : uint8_t {
    Absent,
    PartlyPresent,
    FreedWhileMapped,
    CopyOutAfterDelete,
  };

  Site At;
  Form Kind;
  const Object *Block;
  /// The clause or routine.
  llvm::StringRef Action;
  /// Where the data was mapped, or last unmapped; may be null.
  const Site *Earlier;
  /// `main` frees it, and maps nothing afterwards.
  const bool *EndsProgram = nullptr;
};

/// A read of a value that the other side has changed, or that nothing has set.
struct StaleRead {
  enum Form : uint8_t { OnDevice, OnHost, NeverCopied, Private };

  Site At;
  Form Kind;
  const Object *Block;
  llvm::StringRef Text;
  /// The other side's write, or the clause that made the copy.
  Site Cause;
  /// Where the data left the device without being copied out; may be null.
  const Site *Dropped = nullptr;
};

} // namespace gputidy

#endif
