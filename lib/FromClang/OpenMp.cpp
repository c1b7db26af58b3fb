// OpenMP's constructs for the host.

#include "FromClang/Body.h"
#include "clang/AST/StmtOpenMP.h"

using namespace clang;

namespace gputidy {

/// What the body writes to a private copy is not the variable's value.
template <typename Clause>
static void forgetCopies(Body &B, const OMPExecutableDirective &S,
                         ir::Block &To) {
  for (const Clause *Given : S.getClausesOfKind<Clause>())
    for (const Expr *Item : Given->varlist())
      if (isa<DeclRefExpr>(Item)) {
        ir::Expr &Change = B.Make.effect(ir::Expr::Forget, &lower(B, *Item));
        Change.Of = &B.type(Item->getType());
        To.push_back(
            ir::Builder::evaluate(Change, locationOf(S.getBeginLoc())));
      }
}

void lowerHostConstruct(Body &B, const OMPExecutableDirective &S,
                        ir::Block &To) {
  if (S.isStandaloneDirective() || !S.hasAssociatedStmt())
    return;
  forgetCopies<OMPPrivateClause>(B, S, To);
  lower(B, S.getRawStmt(), To);
  forgetCopies<OMPPrivateClause>(B, S, To);
  forgetCopies<OMPFirstprivateClause>(B, S, To);
  forgetCopies<OMPReductionClause>(B, S, To);
}

} // namespace gputidy
