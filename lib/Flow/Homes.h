// The members and globals that only ever hold blocks of one allocator. A
// function that finds such a pointer set by an unseen caller can take it for
// one of them.

#ifndef GPUTIDY_FLOW_HOMES_H
#define GPUTIDY_FLOW_HOMES_H

#include "Machine/Machine.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class Decl;
} // namespace clang

namespace gputidy {

class Homes {
public:
  void noteWrite(const clang::Decl *Home, const Value &V, Machine &M);
  /// Says that the pointer may be given anything.
  void spoil(const clang::Decl *Home) { All[Home].IsSpoiled = true; }
  /// Makes a pointer of unknown origin that was read from Home like the blocks
  /// there, once all writes have been seen.
  void noteRead(const clang::Decl *Home, const Value &V, Machine &M);
  /// A block that stands for all those in Home, or null.
  Object *modelOf(const clang::Decl *Home) const;

  /// All writes have been seen.
  bool IsComplete = false;
  /// The homes that were read too early to know their blocks.
  llvm::DenseSet<const clang::Decl *> Missed;

private:
  struct Entry {
    Object *Model = nullptr;
    bool IsSpoiled = false;
    bool SizesDiffer = false;
  };
  llvm::DenseMap<const clang::Decl *, Entry> All;
};

} // namespace gputidy

#endif
