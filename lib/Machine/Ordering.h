// What it means for the machine when memory is read or written: by the host, or
// by work on a queue.

#ifndef GPUTIDY_MACHINE_ORDERING_H
#define GPUTIDY_MACHINE_ORDERING_H

#include "Machine/Part.h"

namespace gputidy {

class Ordering : Part {
public:
  explicit Ordering(Machine &M) : Part(M) {}

  void enqueue(Pending Work);
  void wait(const QueueId &On) { Now.Queued.wait(On, Now.Known, Terms); }
  void order(const QueueId &Leader, const QueueId &Follower) {
    Now.Queued.order(Leader, Follower, Now.Known, Terms);
  }
  /// Stops following one of the needs of the work on Block.
  void drop(const Object *Block, bool Pending::*Needs) {
    Now.Queued.drop(Block, Needs);
  }
  /// Drops the oldest work, down to the limit.
  void trimQueues();
  /// Takes the memory, or its mapping, away from any work that is queued on it.
  void withdraw(const Object &Block, EarlyRelease::Cause How, const Site &At,
                bool KnownPinned = false);
  /// Checks work against that of other queues, and puts it on Queue. With no
  /// queue, the host waits for it.
  void queueUse(const NamedQueue *Queue, const Object &Block,
                llvm::ArrayRef<Touch> Touches, const QueuedUse &Use,
                bool Pending::*Needs);

  /// Whether touching the object on the host can matter to a check.
  bool isWatched(const Object &Of) const;
  void touchOnHost(const Object &Block, const Touch &Use, const Site &At,
                   llvm::StringRef Text, llvm::StringRef Function = "");
  /// Compares a use of the host's copy with what the device has done to its
  /// own.
  void noteHostUse(const Object &Block, const Touch &Use, const Site &At,
                   llvm::StringRef Text);

private:
  void checkQueues(const Object &Block, llvm::ArrayRef<Touch> Touches,
                   const Site &At, const NamedQueue *From,
                   bool Pending::*Needs);
};

} // namespace gputidy

#endif
