#include "Program/Uses.h"

using namespace llvm;

namespace gputidy::ir {

Uses::Uses(const Definition &Of) {
  add(Of.Code);
  add(Of.Finally);
}

void Uses::addDestructor(const Type *Of) {
  if (!Of || !Of->NeedsDestructor)
    return;
  if (Of->Class && Of->Class->Destructor)
    Calls.insert(Of->Class->Destructor);
  if (Of->Is == Type::Array)
    addDestructor(Of->Inner);
}

void Uses::add(const Directive &D) {
  for (const Clause &Given : D.Clauses)
    for (const DataItem &Item : Given.Items) {
      add(Item.Start, /*IsRead=*/true);
      add(Item.Count);
    }
}

void Uses::add(ArrayRef<Stmt> Code) {
  for (const Stmt &S : Code) {
    HasUnknowns |= S.Is == Stmt::Unsupported;
    if (S.Is == Stmt::Declare)
      addDestructor(S.Named->Is);
    if (S.Is == Stmt::Declare && S.Named->Finalizer)
      Calls.insert(S.Named->Finalizer);
    if (S.Does)
      add(*S.Does);
    for (const Expr *Operand : S.Operands)
      add(Operand);
    add(S.Body);
    add(S.Else);
  }
}

void Uses::add(const CallSite &Call) {
  const Function *F = Call.Callee;
  HasUnknowns |= !F || Call.IsVirtual ||
                 (F->Row && F->Row->Does == api::Effect::RunsUserCode);
  if (F)
    Calls.insert(F);
  add(Call.CalleeAddress);
  add(Call.Self, F && F->Self && F->Self->IsConst);
  add(Call.Result);
  for (const Expr *Named : Call.Shared)
    add(Named);
  for (const auto [Index, Given] : enumerate(Call.Arguments)) {
    const Variable *To =
        F && Index < F->Parameters.size() ? F->Parameters[Index] : nullptr;
    add(Given.Value, Given.IsReadOnly || (To && To->Is->isReference() &&
                                          To->Is->Inner->IsConst));
    if (Given.Is)
      Calls.insert_range(Given.Is->callOperators());
  }
}

/// Whether the first operand's memory is only read.
static bool onlyReadsFirst(const Expr &E, bool IsRead) {
  if (is_contained({Expr::Member, Expr::Offset, Expr::Rebase, Expr::Section,
                    Expr::Packed},
                   E.Is))
    return IsRead;
  return is_contained({Expr::Load, Expr::Described, Expr::Extent,
                       Expr::LowerBound, Expr::ByteSize},
                      E.Is);
}

void Uses::add(const Expr *E, bool IsRead) {
  if (!E)
    return;
  HasUnknowns |= E->Is == Expr::TooDeep;
  if (E->Named &&
      (E->Is == Expr::Member ||
       (E->Is == Expr::Name && E->Named->Lives == Variable::Static)))
    (IsRead ? Reads : Writes).insert(E->Named);
  if (E->Is == Expr::Update && (*E)[0]->Named)
    Updates.insert((*E)[0]->Named);
  if (E->Is == Expr::Reallocate)
    add((*(*E)[0])[0]);
  if (E->Is == Expr::Temporary || E->Is == Expr::Delete ||
      E->Is == Expr::Destroy)
    addDestructor(E->Is == Expr::Temporary ? E->Yields : E->Of);
  if (E->Target)
    Calls.insert(E->Target);
  if (E->Code)
    add(*E->Code);
  if (E->Site)
    add(*E->Site);
  for (const auto [Index, Operand] : enumerate(E->Operands))
    add(Operand, Index == 0 ? onlyReadsFirst(*E, IsRead) : E->Is == Expr::Copy);
}

} // namespace gputidy::ir
