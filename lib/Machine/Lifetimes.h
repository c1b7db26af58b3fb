// The machine's blocks: allocations, releases, uses after them, and leaks.

#ifndef GPUTIDY_MACHINE_LIFETIMES_H
#define GPUTIDY_MACHINE_LIFETIMES_H

#include "Machine/Objects.h"
#include "llvm/ADT/SetVector.h"

namespace gputidy {

class Lifetimes : Part {
public:
  explicit Lifetimes(Machine &M) : Part(M) {}

  /// A block from the heap of the side that is running, or from Where.
  Object *allocate(Space Where, Family From, const ByteCount &Size,
                   llvm::StringRef Allocator, const Site &At,
                   Fresh Holds = Fresh::Undefined);
  /// Notes a new object, if it is a block of GPU memory.
  void add(Object &New);
  void release(const Value &Address, Release Call);
  /// Ends a local variable or a temporary.
  void endLocal(const Object &Local, const Site &At, bool EndsProgram);
  /// Ends a block with its scope or its last owner.
  void end(const Object &Block, const Site &At);
  /// Notes that a path which has freed the block has just joined one that has
  /// not.
  void joinFreed(const Object &Block);
  /// Accounts for a call that may never return, though nothing says so.
  void doubtReturn() { LastDoubtedCall = Out.tick(); }
  /// Records a use of a block that has been freed, and returns false.
  bool checkAlive(const Object &Block, const Site &At, FreedUse::Form Kind);

  /// The launch of a graph allocates again what the graph allocates.
  void reviveGraphBlocks();
  void resetDevice(const Site &At, llvm::StringRef Function);
  /// Accounts for the end of a context, which is null if it is unknown.
  void dropContext(const Term *Context, const Site &At,
                   llvm::StringRef Function);
  /// Accounts for code out of sight that tests the last allocation's status.
  void doubtLastAllocation();

  /// Notes that an object has been given a pointer.
  void hold(const Object &Holder, const Term *Pointer);
  /// Says that a pointer, or all those in an object, go out of sight.
  void untrack(const Term *Pointer);
  void untrackHeld(const Object &Holder);
  /// Accounts for code out of sight that may free the GPU memory in an object.
  void finalize(const Object &Holder);
  /// Notes that a pointer goes away.
  void lose(const Term *Pointer, const Object &Holder, Leak::Cause How,
            const Site &At);
  /// How many pointers to GPU memory the active functions have dropped.
  size_t losses() const { return Losses.size(); }
  void keepLosses(size_t Count) { Losses.truncate(Count); }
  /// At a function's exit, records the blocks that it has lost for good.
  void reportLeaks(size_t FirstLoss, const Term *Returned, const Site *Exit);

private:
  struct Loss : Leak {
    /// What holds on its path, if a pointer is overwritten there.
    std::optional<Facts> Known = {};
    /// The Id of the counter of the outermost loop around it; zero if none.
    uint32_t InLoop = 0;
  };

  void freeAllOn(const Term *Owner, const Site &At, llvm::StringRef Function);
  void free(const Object &Block, const Site &At, llvm::StringRef Function,
            bool IsGpuCall);
  void losePointersIn(const Object &Holder, Leak::Cause How, const Site &At);
  bool isLeaked(const Object &Block, Leak::Cause How);
  bool isLeakedOnOwnPath(const Loss &Lost);
  bool goesOnAfterRelease(const Object &Block) const;

  uint32_t LastDoubtedCall = 0;

  /// Those of all paths. A path's state tells which of them are leaks there.
  llvm::SmallVector<Loss, 0> Losses;
  /// With the device that each is on.
  std::vector<std::pair<Object *, const Term *>> GpuBlocks;
  /// The freed blocks that a graph may have allocated.
  llvm::SmallSetVector<const Object *, 2> Revivable;
};

} // namespace gputidy

#endif
