// Runs the events of a kernel for all threads of one block, with numbers for
// its unknowns. The threads run one after another, and memory holds no values.

#ifndef GPUTIDY_KERNEL_REPLAY_H
#define GPUTIDY_KERNEL_REPLAY_H

#include "Kernel/Code.h"
#include "Kernel/Evaluator.h"

namespace gputidy {

/// One thread's access.
struct Visit {
  const DeviceAccess *Of;
  /// If data picks it, the part that is known.
  int64_t Address;
  /// These stand for the last barrier of the block, and for that of the warp.
  int64_t Phase;
  int64_t WarpPhase;
  /// Stands for the guards that are not known; zero if there are none.
  int64_t Condition;
  /// Stands for the value that is written.
  int64_t Value;
  /// Counts the thread's statements.
  uint32_t Order;
  uint16_t Thread;
  /// The block's barriers before it.
  uint16_t Barriers;
  Number::Kind Reached;
  Number::Kind Placed;
  bool IsGuess;
};

/// One thread at a barrier.
struct Arrival {
  const Barrier *At;
  /// Stands for the barrier in one iteration of its loops.
  int64_t Instance;
  int64_t Phase;
  int64_t Condition;
  /// The iteration of the innermost loop.
  int64_t Trip;
  std::optional<uint64_t> Mask;
  std::optional<int64_t> SourceLane;
  uint16_t Thread;
  Number::Kind Reached;
};

struct ThreadLog {
  static constexpr uint32_t Never = ~0U;

  /// Whether it has left the function of a barrier by then, or may have.
  bool mayHaveLeft(const Barrier &Sync, uint32_t Time) const;

  /// The returns that it may take, and those that nothing follows.
  llvm::SmallVector<const ThreadExit *, 2> Exits;
  /// The time of the event from which it is not known where it is.
  uint32_t LostAt = Never;
  /// The order of its last write, or shuffle.
  uint32_t LastWrite = 0;
  /// Stands for its last barrier of the block.
  int64_t LastPhase = 0;
};

struct BlockLog {
  std::vector<Visit> Visits;
  std::vector<Arrival> Arrivals;
  std::vector<ThreadLog> Threads;
  /// For an object, the barriers after which a write may have been left out.
  llvm::DenseMap<const Object *, uint16_t> WrittenUnseen;
};

/// What a thread makes of memory that holds no value.
struct GarbageTrail {
  struct Copy {
    int64_t From;
    int64_t To;
    uint16_t Barriers;
  };

  /// What it has stored in shared memory.
  llvm::SmallVector<Copy, 0> Spread;
  /// The first address whose contents it has stored elsewhere; else zero.
  int64_t Used = 0;
};

class Replay {
public:
  /// Only accesses to the objects in Watched are logged.
  Replay(const Region &In, const DeviceCode &Code,
         const llvm::DenseSet<const Object *> &Watched, Guesses &Sizes);

  BlockLog run(Triple Block);
  /// Runs a thread of the same block again, and follows what it reads from the
  /// addresses that hold no value after so many barriers.
  GarbageTrail
  followGarbage(uint16_t Thread,
                llvm::function_ref<bool(int64_t, uint16_t)> IsUnwritten);

  const Object *objectAt(int64_t Address) const {
    return Values.objectAt(Address);
  }
  /// Of shared memory; nothing if it is unknown.
  std::optional<int64_t> sizeOf(const Object &Shared) const;
  Triple indexOf(uint16_t Thread) const;
  int64_t countThreads() const;

  const Region &In;
  const DeviceCode &Code;
  Guesses &Sizes;
  /// What threads do in one block may not be what they do in another.
  bool DependsOnBlock = false;
  uint64_t Spent = 0;

private:
  using Node = Evaluator::Node;

  struct Variable {
    Node Is;
    Node First;
    Node Next;
  };

  /// A statement with its terms compiled.
  struct Step {
    const Statement *Of;
    llvm::SmallVector<Node, 4> Guards = {};
    /// The address and the value, or the mask and the lane, or a loop's trips
    /// and its test.
    std::optional<Node> First = {};
    std::optional<Node> Second = {};
    /// These are for a loop.
    Node Counter = 0;
    std::optional<Node> Continues = {};
    llvm::SmallVector<Variable, 0> Carried = {};
    std::vector<Step> Body = {};
    bool HoldsBarrier = false;
    bool HoldsWrite = false;
    bool RunsInFull = false;
    /// For an access.
    bool IsWatched = false;
  };

  /// How far the running thread is.
  struct Progress {
    uint16_t Thread = 0;
    uint16_t Barriers = 0;
    uint32_t Order = 0;
    uint64_t StepsLeft = 0;
    int64_t Phase = 0;
    int64_t WarpPhase = 0;
    /// Stands for the iterations that it is in.
    int64_t Iterations = 0;
    int64_t Trip = 0;
    /// Stands for the data that has kept it in its loops; zero if none has.
    int64_t KeptBy = 0;
    /// The function that it may have left from inside a loop.
    std::optional<const Call *> MayHaveLeft = {};
    /// The returns since its last access or barrier.
    llvm::SmallVector<const ThreadExit *, 2> Returns = {};
    bool HasEnded = false;
  };

  void declare(llvm::ArrayRef<Statement> Body, unsigned Level);
  std::vector<Step> compile(llvm::ArrayRef<Statement> Body, Step *Around);
  void compileLoop(Step &Into);
  void runThread(uint16_t Thread);
  Number test(const Step &Next);
  void execute(llvm::ArrayRef<Step> Body);
  void access(const Step &Next, const Number &Passes);
  void spreadGarbage(const Step &Next, const Number &Passes);
  void arrive(const Step &Next, const Number &Passes);
  void leave(const Step &Next, const Number &Passes);
  void repeat(const Step &Loop);
  bool iterate(const Step &Loop, int64_t Trip);
  llvm::SmallVector<bool, 4> findSteady(const Step &Loop, int64_t Late);
  void skip(const Step &Loop, llvm::ArrayRef<bool> IsSteady);
  void skipWrites(llvm::ArrayRef<Step> Body);
  void loseSight(uint32_t Time);

  const llvm::DenseSet<const Object *> &Watched;
  Evaluator Values;
  std::array<Node, 6> Indices = {};
  /// Those of all loops.
  llvm::SmallVector<Node> Variables;
  std::vector<Step> Steps;
  Progress Now;
  BlockLog Log;
  /// While garbage is followed: where the thread has put some, and where that
  /// has come from.
  llvm::DenseMap<int64_t, int64_t> Tainted;
  GarbageTrail Trail;
};

} // namespace gputidy

#endif
