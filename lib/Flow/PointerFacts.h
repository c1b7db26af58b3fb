// The members and globals that only ever hold blocks of one allocator. A
// function that finds such a pointer set by an unseen caller can take it for
// one of them.

#ifndef GPUTIDY_FLOW_POINTERFACTS_H
#define GPUTIDY_FLOW_POINTERFACTS_H

#include "Machine/Machine.h"
#include "Program/Declarations.h"
#include "llvm/ADT/DenseSet.h"

namespace gputidy::flow {

using namespace ir;

class PointerFacts {
public:
  void noteWrite(const Variable *Holder, const Value &V, Machine &M);
  /// Says that the pointer may be given anything.
  void spoil(const Variable *Holder) { All[Holder].IsSpoiled = true; }
  /// Makes a pointer of unknown origin that was read from Holder like the
  /// blocks there, once all writes have been seen.
  void noteRead(const Variable *Holder, const Value &V, Machine &M);
  /// A block that stands for all those in Holder, or null.
  Object *modelOf(const Variable *Holder) const;

  /// All writes have been seen.
  bool IsComplete = false;
  /// The pointers that were read too early to know their blocks.
  llvm::DenseSet<const Variable *> Missed;

private:
  struct Entry {
    Object *Model = nullptr;
    bool IsSpoiled = false;
    bool SizesDiffer = false;
  };
  llvm::DenseMap<const Variable *, Entry> All;
};

} // namespace gputidy::flow

#endif
