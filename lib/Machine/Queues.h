// The order of a path's work, and the uses of memory that may not be done yet.

#ifndef GPUTIDY_MACHINE_QUEUES_H
#define GPUTIDY_MACHINE_QUEUES_H

#include "Machine/QueueId.h"
#include "Machine/Trie.h"
#include "Model/Extent.h"
#include "Model/OrderEvents.h"

namespace gputidy {

/// A node in the graph of what happens before what.
struct Step {
  uint32_t Time;
  /// What it comes after. Where paths have joined, there are two, which may be
  /// null, and Gate holds on the path of the first.
  llvm::ArrayRef<const Step *> After;
  const Term *Gate = nullptr;
  /// The last search that has passed it. And the steps that were last found to
  /// follow it and not to, so that no search walks the same way twice.
  mutable uint32_t SeenBy = 0;
  mutable const Step *Follower = nullptr;
  mutable const Step *Stranger = nullptr;
};

/// A read or a write of some of an object's bytes.
struct Touch {
  Extent Covered;
  bool Writes;
  /// Or volatile.
  bool IsAtomic = false;
  bool IsPointer = false;
  /// The constant that it stores; else null.
  const Term *Stored = nullptr;
  /// It is somewhere in the object, and Covered says nothing.
  bool IsVague = false;
  /// The host stores the number that is there already.
  bool KeepsValue = false;
};

/// Work needs the memory itself, or the OpenACC device copy of it.
enum class Need : uint8_t { Memory, Mapping };

/// One piece of work.
struct Job {
  QueuedUse Use;
  QueueId On = {};
  /// Null if the host does it, or waits for it.
  const Step *Is = nullptr;
  /// The stream capture that it is part of; zero if it really runs.
  uint32_t Capture = 0;
  /// It is the end of a copy, and is done soon after its call has returned.
  bool IsBrief = false;
};

/// What a piece of work does to one object.
struct Pending : Job {
  /// Null for a kernel as a whole.
  const Object *Block;
  llvm::ArrayRef<Touch> Touches;
  Need Needs;
  /// The GPU reaches it without a staging buffer.
  bool Pinned;
};

struct Queues {
  struct Entry {
    const Pending *Work;
    uint32_t Time;
    /// The conditions under which it was queued, and is still followed.
    const Term *Queued;
    const Term *Unwaited;
  };
  struct Uses : llvm::RefCountedBase<Uses> {
    llvm::SmallVector<Entry, 2> All;
  };
  struct Tail : llvm::RefCountedBase<Tail> {
    explicit Tail(const Step *Last) : Last(Last) {}
    const Step *Last;
  };
  /// When a path has added entries. Two paths share this up to where they part.
  struct Moment {
    uint32_t Time;
    const Moment *Earlier;
  };

  /// All that the host has waited for; may be null.
  const Step *Host = nullptr;
  /// By the numbers that the Timeline gives to queues.
  Trie<Tail> Tails = {};
  /// By the number of the object, plus one.
  Trie<Uses> ByObject = {};
  const Moment *Latest = nullptr;
};

} // namespace gputidy

#endif
