// What the syntax alone says: which procedures have GPU work, and what they
// change.

#ifndef GPUTIDY_FROMFLANG_OUTLINE_H
#define GPUTIDY_FROMFLANG_OUTLINE_H

#include "FromFlang/Tree.h"
#include "llvm/ADT/DenseMap.h"

namespace gputidy::fortran {

class Outline {
public:
  /// With their callees.
  bool usesGpu(const Procedure &Of);
  bool usesGpu(llvm::ArrayRef<Stmt> Code);
  /// In expressions.
  uint64_t weightOf(const Procedure &Of) { return summarize(Of).Weight; }

private:
  struct Summary {
    bool UsesGpu = false;
    uint64_t Weight = 0;
  };
  Summary summarize(llvm::ArrayRef<Stmt> Code);
  Summary summarize(const Procedure &Of);

  llvm::DenseMap<const Procedure *, Summary> Known;
};

/// Visits the whole variables that the code may define, as far as the syntax
/// says.
void forEachChanged(llvm::ArrayRef<Stmt> Code,
                    llvm::function_ref<void(const Variable &)> Visit);

inline bool startsDeviceCode(const Stmt &S) {
  return S.isAccCompute() || S.Is == Stmt::Launch || S.Is == Stmt::CufKernel;
}

} // namespace gputidy::fortran

#endif
