// The work that streams and OpenACC queues have not finished.

#ifndef GPUTIDY_MACHINE_QUEUES_H
#define GPUTIDY_MACHINE_QUEUES_H

#include "Model/Events.h"

namespace gputidy {

/// Something that work is queued on, or that can be waited for.
struct QueueId {
  enum Sort : uint8_t { Everything, Stream, Event, Queue };

  Sort Kind = Everything;
  /// The handle or the queue's number; null if it may be any.
  const Term *Id = nullptr;
  /// A stream that is not ordered with the default stream.
  bool IsNonBlocking = false;

  bool operator==(const QueueId &) const = default;
};

/// A lane that work is put on, with its name in messages.
struct NamedQueue {
  QueueId On;
  llvm::StringRef Name;
};

/// A read or a write of some of an object's bytes.
struct Touch {
  Extent Covered;
  bool Writes;
  /// Or volatile.
  bool IsAtomic = false;
  bool IsPointer = false;
};

struct Pending {
  QueuedUse Use;
  /// Null for a kernel as a whole.
  const Object *Block;
  /// Where it is queued, and all that has been made to wait for it.
  llvm::SmallVector<QueueId, 1> Waiters;
  std::shared_ptr<const llvm::SmallVector<Touch, 0>> Touches = {};
  bool Pinned = false;
  /// It needs the memory itself, or the OpenACC device copy of it.
  bool NeedsHost = false;
  bool NeedsMapping = false;
};

class Queues {
public:
  void add(Pending Work, const Facts &Known, TermPool &Terms);
  /// Finishes all the work that may be covered by a wait for On.
  void wait(const QueueId &On, const Facts &Known, TermPool &Terms);
  /// Makes a wait for Follower cover what a wait for Leader covers now.
  void order(const QueueId &Leader, const QueueId &Follower, const Facts &Known,
             TermPool &Terms);
  /// The latest work on Block that nothing can have waited for, or null.
  const Pending *
  unfinished(const Object *Block, bool Pending::*Needs, const Facts &Known,
             llvm::function_ref<bool(const Pending &)> Wanted = nullptr) const;
  /// Whether a wait for On, or new work on it, may come after Work.
  static bool mayCover(const QueueId &On, const Pending &Work,
                       const Facts &Known, TermPool &Terms);
  /// Stops following one of the needs of the work on Block.
  void drop(const Object *Block, bool Pending::*Needs);
  QueuedUse dropOldest();
  size_t size() const { return items().size(); }
  bool empty() const { return items().empty(); }

  static Queues merge(const Queues &A, const Facts &OnA, const Queues &B,
                      const Facts &OnB, const Facts::Meeting &Met,
                      TermPool &Terms);

private:
  struct Item : Pending {
    const Term *Identity;
    /// The conditions under which it was queued, and is still not waited for.
    const Term *Queued;
    const Term *Unwaited;
    /// The path's facts when it was queued.
    Facts Since;
  };

  llvm::ArrayRef<Item> items() const {
    return Items ? llvm::ArrayRef(*Items) : llvm::ArrayRef<Item>();
  }
  std::vector<Item> &ownItems();
  /// The path's facts when the work was queued, or at the last join since.
  const Facts &knownAt(const Item &Work) const {
    return Joined && Work.Identity->Id < JoinedAt ? *Joined : Work.Since;
  }

  /// Paths share it until one of them changes it.
  std::shared_ptr<std::vector<Item>> Items;
  std::optional<Facts> Joined;
  /// The term clock at that join.
  uint32_t JoinedAt = 0;
};

} // namespace gputidy

#endif
