#include "Program/Stmt.h"

using namespace llvm;

namespace gputidy::ir {

void Walker::walk(ArrayRef<Stmt> Code) const {
  for (const Stmt &Next : Code) {
    if (VisitStmt && !VisitStmt(Next))
      continue;
    for (const Expr *Operand : Next.Operands)
      walk(Operand);
    walk(Next.Body);
    walk(Next.Else);
  }
}

void Walker::walk(const Expr *E) const {
  if (!E || (VisitExpr && !VisitExpr(*E)))
    return;
  if (E->Code)
    walk(*E->Code);
  if (E->Site) {
    walk(E->Site->CalleeAddress);
    walk(E->Site->Self);
    for (const Argument &Next : E->Site->Arguments)
      walk(Next.Value);
  }
  for (const Expr *Operand : E->Operands)
    walk(Operand);
}

} // namespace gputidy::ir
