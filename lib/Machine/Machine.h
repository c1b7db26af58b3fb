// The memory of a program as it runs from one entry point. It knows nothing of
// any language's syntax.

#ifndef GPUTIDY_MACHINE_MACHINE_H
#define GPUTIDY_MACHINE_MACHINE_H

#include "Machine/Queues.h"
#include "Machine/Store.h"
#include "Model/Settings.h"
#include "Model/Trace.h"
#include "llvm/ADT/SetVector.h"

namespace gputidy {

/// All that can differ between two paths.
struct State {
  Facts Known;
  /// Undefined until the program sets it.
  const Term *HeapLimit;
  SourceLocation HeapLimitLoc = {};
  /// A run that has used the device heap.
  const Region *HeapUser = nullptr;
  /// What cudaSetDevice was last given; null for the first device.
  const Term *CurrentDevice = nullptr;
  Store Objects = {};
  Queues Queued = {};
  /// Stream operations go into a graph and do not run.
  bool Capturing = false;
  /// False once the path has left by a jump or has ended.
  bool Alive = true;
};

/// What a new object holds.
enum class Fresh : uint8_t { Undefined, Zeroed, Unknown };

class Machine {
public:
  Machine(Trace &Out, const Settings &Options);

  template <typename Event> void record(Event E) {
    if (Now.Alive)
      Out.record(std::move(E));
  }
  /// Says that a function or a piece of GPU code has been run, unless a limit
  /// has cut it short.
  void reach(const void *Code) {
    if (!StoppedBy)
      Out.record(Reached{Code});
  }

  // Paths.

  void assume(const Term *Condition);
  /// Runs Then where Condition holds and Else where it does not, and goes on
  /// from both. Returns the condition under which control came through Then.
  const Term *branch(const Term *Condition, llvm::function_ref<void()> Then,
                     llvm::function_ref<void()> Else);
  /// Goes on from Other too. Returns the condition under which control came
  /// from there.
  const Term *join(State Other);
  /// Ends the current path here, and returns its state.
  State leave();

  // Objects.

  Object *create(Object Description, Fresh Holds);
  /// Makes what the object holds now its contents on all other paths as well.
  void settle(const Object &Of);
  /// The place at an address, if it is the same on all paths that lead here.
  Place locate(const Term *Address);
  /// Calls Visit on each path with the place that the address has there.
  void forEachPlace(const Term *Address, llvm::function_ref<void(Place)> Visit);
  /// The device heap blocks whose addresses a term mentions.
  llvm::SmallVector<Object *> nullableIn(const Term *T) const;
  Object *object(uint32_t Index) const { return Objects[Index]; }
  bool isFull() const { return Objects.size() >= MaxObjects; }

  // Contents.

  const Contents &contents(const Object &Of, const State &In) const;
  const Contents &contents(const Object &Of) const { return contents(Of, Now); }
  Contents &modify(const Object &Of);
  /// Its entry in the present table, to be changed on all paths that lead here.
  Mapping &mapping(const Object &Of) {
    Mapping &Entry = modify(Of).Acc;
    Entry.Split.reset();
    return Entry;
  }
  Value load(Place From, const DataType &Type);
  void store(Place To, const DataType &Type, const Value &V);
  /// Type, if given, lets unknown members keep their identity in the copy.
  /// IsUniform says that all threads get the same bytes.
  void copy(Place To, Place From, const Term *Bytes, const DataType *Type,
            bool IsUniform = false);
  void zero(Place At, const Term *Bytes);
  /// Makes bytes unknown; all from At on, if Bytes is null or not a constant.
  void forget(Place At, const Term *Bytes, bool SparePointers = false);
  /// The objects that the pointers in an object are known to point into.
  llvm::SmallVector<Object *> pointees(const Object &Of);
  /// The objects that a pointer is known to point into, on any path.
  llvm::SmallVector<Object *> targets(const Term *Pointer) const;
  /// Drops a local variable whose scope has ended.
  void discard(const Object &Of);

  // Code out of sight.

  void escape(Object &Reached);
  /// Accounts for a call that may change whatever has escaped, or with
  /// SeesStatics also this file's own globals.
  void clobber(bool SeesStatics);
  void addStatic(Object &Variable) { Statics.push_back(&Variable); }
  bool hasClobbered(bool SeesStatics) const {
    return SeesStatics ? ClobberedStatics : Clobbered;
  }

  /// Runs Step, and says that the unknowns which it makes come from From, which
  /// may be null. They may describe what the values Asked lead to.
  void unfollowed(const Cause *From, llvm::ArrayRef<const Term *> Asked,
                  llvm::function_ref<void()> Step);
  /// Whether such an unknown has picked this path. The program may then know
  /// of the object what rules the path out.
  bool isInDoubt(const Object &Of) const;
  /// Whether the path has compared the object's address with an unknown one.
  bool isLookedUp(const Object &Of) const;

  // Queues.

  void enqueue(Pending Work);
  void wait(const Lane &On) { Now.Queued.wait(On, Now.Known, Terms); }
  void order(const Lane &Leader, const Lane &Follower) {
    Now.Queued.order(Leader, Follower, Now.Known, Terms);
  }
  /// Takes the memory, or its mapping, away from any work that is queued on it.
  void withdraw(const Object &Block, EarlyRelease::Cause How, const Site &At,
                bool KnownPinned = false);
  /// Checks work against that of other queues, and puts it on Queue. With no
  /// queue, the host waits for it.
  void queueUse(const NamedLane *Queue, const Object &Block,
                llvm::ArrayRef<Touch> Touches, const QueuedUse &Use,
                bool Pending::*Needs);

  // The host's reads and writes.

  Whereabouts whereabouts(const Object &Of) const;
  /// Whether touching the object on the host can matter to a check.
  bool isWatched(const Object &Of) const;
  void touchOnHost(const Object &Block, const Touch &Use, const Site &At,
                   llvm::StringRef Text, llvm::StringRef Function = "");
  /// Compares a use of the host's copy with what the device has done to its
  /// own.
  void noteHostUse(const Object &Block, const Touch &Use, const Site &At,
                   llvm::StringRef Text);
  /// Accounts for a write whose extent is unknown.
  void changeUnseen(Object &Changed);

  // Lifetimes.

  /// Records a use of a block that is sure to have been freed, and returns
  /// false.
  bool checkAlive(const Object &Block, const Site &At, FreedUse::Form Kind);
  void free(const Object &Block, const Site &At, llvm::StringRef Function,
            bool IsGpuCall);
  void launchGraph();
  void resetDevice(const Site &At, llvm::StringRef Function);
  /// Accounts for the end of a context, which may have held any block.
  void dropContext();
  /// Accounts for code out of sight that tests the last allocation's status.
  void doubtLastAllocation();
  /// Says that a pointer, or all those in an object, go out of sight.
  void untrack(const Term *Pointer);
  void untrackHeld(const Object &Holder);
  /// Notes that one pointer, or an object with all its pointers, goes away.
  void lose(const Term *Pointer, const Object &Holder, Leak::Cause How,
            const Site &At);
  void vacate(const Object &Holder, Leak::Cause How, const Site &At);
  /// At a function's exit, records the blocks that it has lost for good.
  void reportLeaks(size_t FirstLoss, const Term *Returned, const Site *Exit);
  /// Also says that what was freed while mapped so far did not end the program.
  void noteMapping(const Object &Block);
  /// Each device has a present table of its own, and only one is followed.
  void switchAccDevice();

  /// A read that a loop's later iterations may see differently.
  struct Read {
    Place From;
    const DataType *Type;
    uint32_t Written;
  };

  Trace &Out;
  TermPool &Terms;
  const Settings &Options;
  State Now;
  const Call *Stack = nullptr;
  const Loop *Within = nullptr;
  /// The reads since the outermost loop began.
  std::vector<Read> Reads;
  /// The pointers to GPU memory that the active functions have dropped.
  std::vector<Leak> Losses;
  /// What an unknown value varies by: Exchanged in device code.
  Variance Foreign = 0;
  uint64_t Steps = 0;
  /// The limit that has ended the run.
  const Cause *StoppedBy = nullptr;
  /// A limit that has left a part of the run out.
  const Cause *SkippedBy = nullptr;
  /// The OpenACC queues that run on a CUDA stream, by their numbers.
  llvm::SmallDenseMap<const Term *, Lane, 2> BoundQueues;
  /// The program chooses which queue a bare `async` means.
  bool SetsDefaultQueue = false;
  bool HasManagedMemory = false;
  /// Some function of the program allocates managed memory.
  bool MembersMayBeManaged = false;
  /// `main` itself is running, or a destructor of one of its variables.
  bool InMain = false;
  /// The condition of an `if` is being evaluated.
  bool InCondition = false;

private:
  Object *objectAt(const Term *Base);
  void hold(const Object &Holder, const Term *Pointer);
  void write(const Object &To, const Cell &New);
  void trimQueues();
  bool isLeaked(const Object &Block);
  void checkQueues(const Object &Block, llvm::ArrayRef<Touch> Touches,
                   const Site &At, const NamedLane *From, bool Pending::*Needs);
  void copyUnknown(Place To, Place From, const DataType &Type, unsigned &Left);

  std::vector<Object *> Objects;
  std::vector<ContentsRef> Initial;
  llvm::DenseMap<const Term *, Object *> ByAddress;
  std::vector<Object *> Exposed;
  std::vector<Object *> Statics;
  /// With the device that each is on.
  std::vector<std::pair<Object *, const Term *>> GpuBlocks;
  llvm::SmallSetVector<const Object *, 8> EverMapped;
  /// The freed blocks that a graph may have allocated.
  llvm::SmallSetVector<const Object *, 2> Revivable;
  bool *NoMoreMappings = Out.keep(true);
  ContentsRef Blank;
  /// How often a path has left by a jump.
  uint64_t Jumps = 0;
  bool InUnfollowedStep = false;
  bool Clobbered = false;
  bool ClobberedStatics = false;
};

} // namespace gputidy

#endif
