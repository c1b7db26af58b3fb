// Passes through a loop of any trip count.
//
// A short loop is unrolled. Any other is run once with a symbol for the number
// of the iteration, and is taken to run at least once. On the host, the first
// iteration of a loop with GPU work is run apart, so that what one iteration
// leaves to the next is seen. If it takes turns among buffers or streams, so is
// a whole round of them. If it swaps two buffers, its symbolic pass has two
// iterations, after which the pointers are what they were.

#ifndef GPUTIDY_MACHINE_ITERATION_H
#define GPUTIDY_MACHINE_ITERATION_H

#include "Machine/Machine.h"

namespace gputidy {

/// How the iterations of a loop, and of those collapsed with it, run.
struct Schedule {
  Loop::Level Runs = Loop::Sequential;
  unsigned Collapsed = 1;
  /// Runs at the start of an iteration of the innermost collapsed loop.
  llvm::function_ref<void()> Privatize = nullptr;
  /// See Loop::ForkedAt.
  uint32_t ForkedAt = 0;
  /// See Loop::SpansBlocks.
  bool SpansBlocks = false;
};

/// The interpreter supplies the parts of the loop.
class Iteration : Part {
public:
  virtual ~Iteration() = default;

protected:
  /// A variable or member that the loop changes.
  struct Carried {
    Place At;
    const DataType *Type;
    Value Start;
    /// What each iteration adds; null if it does something else.
    const Term *Step = nullptr;
    bool StaysInObject = false;
    /// The guess that the step comes from. It is zeroed if that proves wrong.
    int *Direction = nullptr;
    /// The one constant that the loop stores in it, if that is all it does.
    std::optional<int64_t> Latch = {};
    /// With no step, the unknown in its value at the head of an iteration.
    const Term *Symbol = nullptr;
  };

  Iteration(Machine &M, const Schedule &As, Location Loc)
      : Part(M), As(As), Loc(Loc) {}

  /// Runs all iterations that are left. The paths that jump out are not joined.
  void iterate();

  /// Fills Changing with what the syntax shows. The rest is found by trial.
  virtual void findCarried() = 0;
  virtual const Term *test() = 0;
  virtual bool testHasEffects() = 0;
  /// Up to the next test.
  virtual void runBody() = 0;
  virtual bool wantsFirstApart() = 0;
  /// See LoopChanges for these three.
  virtual bool followsLinks() = 0;
  virtual unsigned period() = 0;
  virtual bool onlyComputes() = 0;
  /// The jumps that the running function has made, in order.
  virtual size_t countJumps() const = 0;
  virtual bool hasOpenJump(size_t First) const = 0;
  virtual void dropJumps(size_t First) = 0;

  const Schedule &As;
  llvm::SmallVector<Carried> Changing;

private:
  bool mayCopy(uint64_t Times) const;
  bool runOnce();
  bool endsNow();
  bool runExactly(unsigned MaxTrips);
  bool runFirstRound();
  bool hasSwappedBuffers(const State &Before, uint32_t Then) const;
  llvm::SmallVector<const Object *> findGrown(const State &Head) const;
  void enterIteration(const Term *Counter);
  const Term *countTrips();
  const Term *countPasses();
  bool correctGuesses(const State &Head, const Term *Counter, size_t FirstRead);
  void runToExits();
  void runInPairs();
  const Term *stepOf(const Carried &Changed) const;
  void runGeneric(const Term *Trips);
  void recordRun(ThreadPosition Start, const Loop &Node, const State &Head);
  void generalize(const Object &Changed, const Loop &Node);
  void finish(const State &Entry, const Loop &Node, bool CanEnd);

  Location Loc;
  bool SwapsBuffers = false;
  /// The iterations in one symbolic pass.
  int64_t PerPass = 1;
  llvm::SmallVector<const Object *, 0> Growing;
};

} // namespace gputidy

#endif
