// In a self-contained program, this stands in for LLVM's link to the Z3
// library. Only an option of the Static Analyzer asks for it.

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/SMTAPI.h"

llvm::SMTSolverRef llvm::CreateZ3Solver() {
  reportFatalUsageError("this gpu-tidy is built without Z3");
}

LLVM_DUMP_METHOD void llvm::SMTSort::dump() const {}
LLVM_DUMP_METHOD void llvm::SMTExpr::dump() const {}
LLVM_DUMP_METHOD void llvm::SMTSolver::dump() const {}
LLVM_DUMP_METHOD void llvm::SMTSolverStatistics::dump() const {}
