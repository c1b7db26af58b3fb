// Values for what is unknown in a run of device code, and the same in all its
// threads: sizes, flags, and the dimensions of the launch.

#ifndef GPUTIDY_KERNEL_GUESSES_H
#define GPUTIDY_KERNEL_GUESSES_H

#include "Kernel/Code.h"
#include "Model/DeviceEvents.h"
#include "Model/Search.h"
#include "Model/ThreadEvents.h"

namespace gputidy {

using Triple = std::array<int64_t, 3>;

class Guesses {
public:
  enum Trial : uint8_t {
    /// All sizes are one large prime, so the last block is not full.
    Odd,
    OtherOdd,
    /// Each size is another power of two.
    Round,
  };

  /// Block is for the dimensions that the launch leaves open. Flags is the
  /// value of those arguments that are true or false, and Chosen has those that
  /// are not to be guessed.
  Guesses(const Region &In, Trial Kind, Triple Block = {64, 4, 2},
          bool Flags = true, const Valuation &Chosen = Valuation());

  /// Nothing if it may differ between threads, or is no number.
  std::optional<int64_t> operator()(const Term *Leaf);

  /// Whether the program leaves it no other value.
  bool isPinned(const Term *Leaf) const;
  /// Whether the host's tests allow the values so far.
  bool areAllowed() const;
  /// As in " when 'n' is 10,007", for the unknowns in these terms.
  std::string describe(llvm::ArrayRef<const Term *> Terms) const;

  /// Of a kernel. A size is zero if it cannot be computed.
  Triple BlockSize = {};
  Triple GridSize = {};
  bool HasGuessedBlock = false;
  bool HasGuessedGrid = false;
  bool HasGuessedFlag = false;
  bool HasGuessedSize = false;

private:
  /// Gives it a value near this one, unless it has one.
  void set(const Term *Leaf, int64_t Value);
  void sizeLaunch(Triple Block);
  void guessSize(const Term *Leaf);
  void guessExponent(const Term *Count);

  const Region &In;
  Trial Kind;
  bool Flags;
  Valuation Values;
  unsigned Sizes = 0;
};

/// Gives the unknowns in T a value, but for those of the launch and those that
/// have one.
void choose(const Region &In, const Term *T, int64_t Value, Valuation &Into);
/// Makes a row whole warps long, if a kernel that shuffles deals its threads
/// out to rows of an unknown length. It cannot be meant for another.
void chooseWholeWarps(const Region &In,
                      llvm::ArrayRef<const Barrier *> Barriers,
                      Valuation &Into);
/// Gives the start of a range that the grid covers a value far below its end.
void chooseStarts(const Region &In, Valuation &Into);
/// The other side of a test such as `threadIdx.x < count`; null for any other
/// guard.
const Term *limitOfThreads(const Region &In, const Term *Guard);
/// Keeps an unknown count below the size of the block, if each of its items
/// gets a thread and no loop deals out more.
void chooseCounts(const Region &In, const DeviceCode &Code, Guesses::Trial Kind,
                  Valuation &Into);
/// Values for the unknowns in the offsets, in which a stride is far more than
/// any other.
Valuation spreadOffsets(llvm::ArrayRef<const DeviceAccess *> Accesses,
                        llvm::ArrayRef<const Barrier *> Barriers = {});
/// Whether its indices are multiplied by two unknowns. Nothing then says which
/// elements are one.
bool hasUnknownLayout(const DeviceAccess &Access);
/// Whether two pointers of different names lead into one block at an unknown
/// distance, as those from a pool do.
bool areCarvedApart(const DeviceAccess &A, const DeviceAccess &B);

/// Whether the number of blocks is left to launches that other runs see.
inline bool isLaunchedElsewhere(const Region &In) {
  return In.Kind == Region::Unlaunched && In.Grid[3] &&
         In.Grid[3]->Trips->isOpaque(opaque::Computed);
}

/// Whose budget pays for questions about it.
inline Location payerOf(const Region &In) {
  return In.Body.isValid() ? In.Body : In.At.Loc;
}

/// As in "thread (3, 1) of block 2", or "iteration 5". Empty if there is only
/// one.
std::string describeThread(const Region &In, const Loop *Within,
                           const Valuation &Counters);
/// "3", "(3, 1)" or "(3, 1, 2)".
std::string describeIndex(Triple Index);

} // namespace gputidy

#endif
