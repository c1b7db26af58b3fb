// What the syntax alone says: which procedures have GPU work, and what device
// code allocates.

#ifndef GPUTIDY_FORTRAN_OUTLINE_H
#define GPUTIDY_FORTRAN_OUTLINE_H

#include "Fortran/Program.h"
#include "Model/Settings.h"
#include "Model/Trace.h"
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

/// As in "kernel 'fill'".
std::string displayName(const Procedure &Of);

void findAllocationSites(const Program &In, const Settings &Options,
                         Trace &Into);

} // namespace gputidy::fortran

#endif
