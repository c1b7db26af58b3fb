// What a thread does beside touching the memory that it shares with others.

#ifndef GPUTIDY_MODEL_THREADEVENTS_H
#define GPUTIDY_MODEL_THREADEVENTS_H

#include "Model/DeviceEvents.h"

namespace gputidy {

/// Where the symbolic thread of a device run is.
struct ThreadPosition {
  Site At;
  const Region *In;
  /// As in a DeviceAccess.
  llvm::SmallVector<const Term *> Guards;
  const Loop *Within;
  uint32_t Time;
};

/// A barrier, a shuffle or a vote.
struct Barrier : ThreadPosition {
  enum Scope : uint8_t {
    Warp,
    Block,
    Grid,
    /// Code that is not followed, and may order any threads.
    Unknown,
  };

  Scope Among;
  /// As in "'__syncthreads'".
  llvm::StringRef Function = {};
  /// The lanes that have to take part; null if the call names none.
  const Term *Mask = nullptr;
  /// The lane that a shuffle reads; else null.
  const Term *SourceLane = nullptr;
  /// Each lane reads another, and most of their results go unused.
  bool IsShift = false;
  /// The warp computes with what its lanes have read, as on tensor cores.
  bool UsesValues = false;
};

/// A `return`, or an end of the program.
struct ThreadExit : ThreadPosition {
  /// The thread ends, and not just the function that it is in.
  bool IsFinal;
};

/// A value that one iteration of a loop leaves to the next.
struct Recurrence {
  /// Stands for it at the start of an iteration.
  const Term *Symbol;
  const Term *First;
  const Term *Next;
};

/// A loop that has ended. The position is that of its start.
struct LoopRun : ThreadPosition {
  const Loop *Of;
  /// Whether an iteration gets to its end.
  const Term *Continues;
  llvm::SmallVector<Recurrence, 2> Carried;
};

/// Device code that uses an element of a local array or of a member array, or
/// code that indexes one axis of a framework's array.
struct ElementAccess {
  Site At;
  /// Null on the host.
  const Region *In;
  llvm::StringRef Text;
  /// Null for a member.
  const Object *Array;
  /// From the array's start.
  Extent Covered;
  const Term *Size;
  const DataType *Element;
  std::optional<unsigned> Axis = {};
};

/// A kernel's argument that may not have fitted in its 32 bits.
struct WrappedArgument {
  const Region *In;
  const Wraparound *Step;
  llvm::StringRef Parameter;
};

/// Device code, a copy or a clause that follows a pointer with no memory behind
/// it.
struct UnallocatedUse : ThreadPosition {
  llvm::StringRef Text;
  /// Empty for device code. For the others, In is null.
  llvm::StringRef Function;
  /// The variable that was never given a value; null if the pointer is null.
  const Object *Unset;
};

} // namespace gputidy

#endif
