// Changes to flang's parse tree, before its semantics, so that it means what
// nvfortran takes the code to mean.

#ifndef GPUTIDY_FLANG_REPAIRS_H
#define GPUTIDY_FLANG_REPAIRS_H

#include "flang/Parser/parse-tree.h"
#include "llvm/ADT/DenseSet.h"

namespace gputidy::fortran {

class Repairs {
public:
  void apply(Fortran::parser::Program &Tree);

  /// Whether the semantics of the last tree have shown more to repair. That
  /// takes a new tree of the same text.
  bool needsAnotherRun();

private:
  std::vector<Fortran::parser::UseStmt *> Uses;
  /// Where a rename gives a name that its module also exports.
  llvm::DenseSet<const char *> Shadowing;
};

} // namespace gputidy::fortran

#endif
