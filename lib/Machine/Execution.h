// A run of the machine from one entry point: what the interpreters of all
// languages do alike.

#ifndef GPUTIDY_MACHINE_EXECUTION_H
#define GPUTIDY_MACHINE_EXECUTION_H

#include "Machine/DeviceRun.h"

namespace gputidy {

/// The program's own read or write, as its source has it.
struct Mention {
  Site At;
  llvm::StringRef Text;
  bool IsPointer = false;
  bool IsVolatile = false;
};

class Execution {
public:
  Execution(Trace &Out, const Settings &Options, unsigned EntryPoint)
      : M(Out, Options), Terms(M.Terms), EntryPoint(EntryPoint) {}

  /// Counts one step, and ends the path at a limit.
  bool step();

  /// The limit that keeps a call from being followed; else null. Depth counts
  /// the active functions, and Weight the callee's syntax nodes.
  const Cause *limitOnCall(unsigned Depth, bool IsRecursive, uint64_t Weight,
                           bool UsesGpu) const;

  /// A block from the heap of the side that is running, or from Where.
  Object *allocate(Space Where, Family From, const ByteCount &Size,
                   llvm::StringRef Allocator, const Site &At,
                   Fresh Holds = Fresh::Undefined);
  void release(const Value &Address, Release Call);

  /// Records a read, or with Stored a write. Returns the read's bit for
  /// Value::Reads. Describe is called only if it is an event.
  uint64_t observe(Place Where, uint64_t Size, const Value *Stored,
                   llvm::function_ref<Mention()> Describe);
  /// Notes a read or a write at an address that is not in one known object.
  void missAccess(const Term *Address);
  /// Accounts for an atomic read that is not followed. It may be of a flag by
  /// which the GPU, or another thread, says how far it is.
  void poll();
  /// Other threads may write there too, so a thread's own value is not kept.
  bool isContended(const Object &Target) const;
  /// Notes that the program branches on Holds.
  const Term *branchOn(const Term *Holds);

  Machine M;
  TermPool &Terms;
  /// Null on the host.
  DeviceRun *Device = nullptr;
  const unsigned EntryPoint;
  /// An earlier run from this entry point was cut short, so this one follows
  /// only small functions.
  bool SparesBudget = false;
  /// How many times the code that is running is repeated by unrolled loops.
  uint64_t Unrolled = 1;
  /// Of the statements and expressions that are being run.
  unsigned Nesting = 0;

private:
  uint64_t NextAsking = 0;
};

} // namespace gputidy

#endif
