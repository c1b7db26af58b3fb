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

const Variable *holderAt(const Expr &Address) {
  const bool IsHolder =
      Address.Is == Expr::Member ||
      (Address.Is == Expr::Name && Address.Named->Lives == Variable::Static);
  return IsHolder ? Address.Named : nullptr;
}

const Type *entryOf(const Type &Table) {
  const Type *Entry = Table.Is == Type::Array || Table.isPointer() ||
                              Table.is(api::Shape::Sequence)
                          ? Table.element()
                          : nullptr;
  if (Entry && Entry->Is == Type::Array)
    return entryOf(*Entry);
  return Entry && Entry->isPointer() ? Entry : nullptr;
}

const Expr &withoutConversions(const Expr &E) {
  return E.Is == Expr::Convert ? withoutConversions(*E[0]) : E;
}

bool isSamePlace(const Expr &A, const Expr &B) {
  if (A.Is != B.Is || A.Named != B.Named || A.Number != B.Number)
    return false;
  return A.Is == Expr::Name || ((A.Is == Expr::Member || A.Is == Expr::Load) &&
                                isSamePlace(*A[0], *B[0]));
}

bool needs(const Expr &E, const Expr &Place) {
  if (E.Is == Expr::Load)
    return isSamePlace(*E[0], Place);
  auto Needs = [&](const Expr *Part) { return Part && needs(*Part, Place); };
  if (E.Is == Expr::Call && E.Site->Callee && E.Site->Callee->isLibrary())
    return any_of(E.Site->Arguments,
                  [&](const Argument &Given) { return Needs(Given.Value); });
  return is_contained({Expr::Binary, Expr::Convert, Expr::Opaque}, E.Is) &&
         any_of(E.Operands, Needs);
}

/// The one that a pointer or an array is taken from; else null.
static const Variable *holderBehind(const Expr &Pointer) {
  if (Pointer.Is == Expr::Load || Pointer.Is == Expr::Described)
    return holderAt(*Pointer[0]);
  return is_contained({Expr::Offset, Expr::Cast, Expr::Section}, Pointer.Is)
             ? holderBehind(*Pointer[0])
             : nullptr;
}

/// The holder or parameter at an address, if it is an integer or a descriptor.
static const Variable *measureAt(const Expr &Address) {
  const Variable *Named =
      Address.Is == Expr::Name && Address.Named->Lives == Variable::Parameter
          ? Address.Named
          : holderAt(Address);
  return Named && (Named->hasDescriptor() ||
                   Named->Is->value().Is == Type::Integer)
             ? Named
             : nullptr;
}

/// Adds a write that needs no run to be understood, if it is one.
bool Uses::addMove(const Expr &Write) {
  if ((Write.Is != Expr::Store && Write.Is != Expr::Update) ||
      !Write.Yields->isPointer())
    return false;
  const Variable *To = holderAt(*Write[0]);
  const Expr &Given = *Write[1];
  const Variable *From = Write.Is == Expr::Update ? To : holderBehind(Given);
  if (!To || (!From && !(Given.Is == Expr::Integer && Given.Number == 0)))
    return false;
  if (From)
    Moves.push_back(
        {To, From, Write.Is == Expr::Update || Given.Is != Expr::Load});
  Writes.insert(To);
  for (const Expr *Operand : concat<const Expr *const>(
           Write[0]->Operands, drop_begin(Write.Operands)))
    add(Operand);
  return true;
}

void Uses::add(const Directive &D) {
  HasDirectives |= D.isForGpu();
  for (const Clause &Given : D.Clauses)
    for (const DataItem &Item : Given.Items) {
      add(Item.Start, /*IsRead=*/true);
      add(Item.Count);
      if (const Variable *Holder =
              D.Is == Directive::Exit ? holderBehind(*Item.Start) : nullptr) {
        Unmaps.insert(Holder);
        Writes.insert(Holder);
      }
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

void Uses::add(const CallSite &Call, bool IsResultRead) {
  const Function *F = Call.Callee;
  HasUnknowns |= !F || Call.IsVirtual ||
                 (F->Row && F->Row->Does == api::Effect::RunsUserCode);
  FreesMemory |= F && F->Row && F->Row->Does == api::Effect::Release;
  if (F)
    Calls.insert(F);
  add(Call.CalleeAddress);
  add(Call.Self, F && ((F->Self && F->Self->IsConst) ||
                       (IsResultRead && F->Does == api::Operation::Index &&
                        Call.SelfType && entryOf(*Call.SelfType))));
  add(Call.Result);
  for (const Expr *Named : Call.Shared)
    add(Named);
  for (const auto [Index, Given] : enumerate(Call.Arguments)) {
    const Variable *To =
        F && Index < F->Parameters.size() ? F->Parameters[Index] : nullptr;
    const bool IsRead =
        Given.IsReadOnly ||
        (To && To->Is->isReference() && To->Is->Inner->IsConst) ||
        (F && F->Row && F->Row->onlyReads(Index, Call.Arguments.size()));
    add(Given.Value, IsRead);
    if (const Variable *Named = Given.Value ? measureAt(*Given.Value) : nullptr;
        Named && !IsRead && Given.IsPlace && F && !F->isLibrary() &&
        !Call.IsVirtual)
      Loans.push_back({Named, F, Index});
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
  if (!E || addMove(*E))
    return;
  HasUnknowns |= E->Is == Expr::TooDeep;
  FreesMemory |= E->Is == Expr::Delete || E->Is == Expr::Deallocate;
  if (const Variable *Holder = holderAt(*E)) {
    (IsRead ? Reads : Writes).insert(Holder);
    if (!IsRead)
      Sets.insert(Holder);
  }
  if (const Variable *Table =
          !IsRead && E->Is == Expr::Load ? holderBehind(*E) : nullptr;
      Table && entryOf(*Table->Is))
    Writes.insert(Table);
  if (const Variable *Named = IsRead ? nullptr : measureAt(*E))
    Writings.push_back(Named);
  if ((E->Is == Expr::Update ||
       (E->Is == Expr::Store && needs(*(*E)[1], *(*E)[0]))) &&
      (*E)[0]->Named)
    Updates.insert((*E)[0]->Named);
  if (E->Is == Expr::Reallocate && !E->has(Expr::Fills))
    add((*(*E)[0])[0]);
  if (E->Is == Expr::Temporary || E->Is == Expr::Delete ||
      E->Is == Expr::Destroy)
    addDestructor(E->Is == Expr::Temporary ? E->Yields : E->Of);
  if (E->Target)
    Calls.insert(E->Target);
  if (E->Code)
    add(*E->Code);
  if (E->Site)
    add(*E->Site, IsRead);
  for (const auto [Index, Operand] : enumerate(E->Operands))
    add(Operand, Index == 0 ? onlyReadsFirst(*E, IsRead) : E->Is == Expr::Copy);
}

} // namespace gputidy::ir
