#include "Flow/Holders.h"
#include "Flow/Memory.h"

using namespace llvm;

namespace gputidy::flow {

void Holders::name(const Term *Address, Slot Is) {
  const Type &T = *Is.Named->Is;
  const bool IsNumber = T.Is == Type::Integer && Entry && !Mem.M.Device;
  if (!IsNumber && (!T.isPointer() || T.isPointerTo(Type::Procedure)))
    return;
  Is.Named = &Mem.U.Files.resolve(*Is.Named);
  if (IsNumber)
    Numbers[Address] = Is;
  else
    Slots[Address] = Is;
}

void Holders::spoil(const Term *Address) {
  if (const Variable *Holder = Entry ? Slots.lookup(Address).Named : nullptr)
    Mem.U.Facts.All[Holder].IsSpoiled |= !Mem.U.Facts.All[Holder].IsSettled;
}

const Term *Holders::valueAt(const Term *Address, const Variable &Number) {
  Objects &Storage = Mem.M.Storage;
  const Place At = Storage.locate(Address);
  return At ? Storage.load(At, *Number.Is->Layout).T : Mem.Terms.symbol();
}

static bool hasOnlySiblings(const Term *T, const HolderFacts &Facts) {
  if (T->Kind == TermKind::Symbol)
    return Facts.Siblings.contains(T);
  return T->Kind != TermKind::Opaque && !T->isUndefined() &&
         all_of(T->Operands, [&](const Operand &Part) {
           return hasOnlySiblings(Part.Value, Facts);
         });
}

/// T in terms of what the siblings hold now; null if it has other unknowns.
const Term *Holders::generalize(const Term *T, const Slot &Of) {
  if (!T || T->isConstant())
    return T;
  HolderFacts &Facts = Mem.U.Facts;
  DenseMap<const Term *, const Term *> Symbols;
  for (const auto &[Address, Sibling] : Numbers) {
    if (Sibling.Owner && Sibling.Owner != Of.Owner)
      continue;
    const Term *&Symbol = Facts.Symbols[Sibling.Named];
    if (!Symbol)
      Facts.Siblings[Symbol = Mem.Terms.symbol()] = Sibling;
    if (const Term *Held = valueAt(Address, *Sibling.Named);
        !Held->isConstant())
      Symbols.try_emplace(Held, Symbol);
  }
  T = Mem.Terms.rewrite(T,
                        [&](const Term *Part) { return Symbols.lookup(Part); });
  return hasOnlySiblings(T, Facts) ? T : nullptr;
}

/// Null if the run has changed a sibling, since then the relation may not hold.
const Term *Holders::specialize(const Term *T, const Slot &Of) {
  bool IsChanged = false;
  T = Mem.Terms.rewrite(T, [&](const Term *Part) -> const Term * {
    const Slot Sibling = Mem.U.Facts.Siblings.lookup(Part);
    if (!Sibling.Named)
      return nullptr;
    const Term *Held =
        valueAt(Sibling.Owner ? Mem.Terms.add(Of.Owner, Sibling.Offset)
                              : AddressOfGlobal(*Sibling.Named),
                *Sibling.Named);
    IsChanged |= !Held->isLoad();
    TermPool::name(Held, Sibling.Named->Name);
    return Held;
  });
  return IsChanged ? nullptr : T;
}

bool Holders::measure(const Write &Done) {
  SmallVector<const Term *, 1> Measures;
  for (const Term *Next : Done.Measures)
    if (!Measures.emplace_back(generalize(Next, Done.To)))
      return false;
  HolderFact &Fact = Mem.U.Facts.All[Done.To.Named];
  Fact.MeasuresDiffer |= !Fact.Measures.empty() && Fact.Measures != Measures;
  Fact.Measures = Measures;
  return true;
}

void Holders::finish() {
  for (const Write &Next : Unmeasured)
    if (!Mem.M.isAlive() || !measure(Next))
      Mem.U.Facts.All[Next.To.Named].MeasuresDiffer = true;
}

void Holders::noteWrite(const Term *Address, const Term *Pointer,
                        ArrayRef<const Term *> Bounds) {
  const Slot To = Slots.lookup(Address);
  if (!To.Named || !Entry || !Mem.M.isAlive())
    return;
  Written.insert(To.Named);
  const Place At = Mem.M.Storage.locate(Pointer);
  const bool IsWhole = At && At.Offset->is(0);
  HolderFact &Fact = Mem.U.Facts.All[To.Named];
  // A move or a copy of the object puts nothing new there.
  if (Fact.IsSettled || Pointer->is(0) ||
      (IsWhole && Missed.lookup(At.In) == To.Named))
    return;
  if (!IsWhole || At.In->From == Family::None) {
    Fact.MeasuresDiffer = true;
    Fact.IsSpoiled |= !HasKnownCallers;
    return;
  }
  if (!Fact.Model)
    Fact.Model = At.In;
  Fact.IsSpoiled |=
      Fact.Model->Where != At.In->Where || Fact.Model->From != At.In->From;
  if (none_of(Mem.U.Files.usesOf(*Entry).Writes,
              [&](const Variable *Own) { return isSame(*Own, *To.Named); }))
    return;
  Write Done = {To, SmallVector<const Term *, 1>(Bounds)};
  if (Bounds.empty())
    Done.Measures = {Mem.M.Storage.sizeOf(*At.In)};
  if (!measure(Done))
    Unmeasured.push_back(std::move(Done));
}

SmallVector<const Term *> Holders::noteRead(const Term *Address,
                                            const Term *Pointer) {
  const Slot From = Slots.lookup(Address);
  // Where this path has allocated it only if it was null, the other arm counts.
  if (From.Named && Pointer->Kind == TermKind::Choice)
    for (const unsigned Arm : {1, 2})
      noteRead(Address, Pointer->operand(Arm));
  if (!From.Named || !Pointer->isLoad() ||
      Pointer->Points != Pointing::Unknown || isUnset(Pointer))
    return {};
  Object &Found = *Mem.M.Storage.locate(Pointer).In;
  const HolderFact Fact = Mem.U.Facts.All.lookup(From.Named);
  if (!Fact.IsSettled)
    Missed.try_emplace(&Found, From.Named);
  if (!Fact.isKnown() || (Found.Like && Found.Like != Fact.Model) ||
      (Found.Where != Space::Unknown && Found.Where != Fact.Model->Where))
    return {};
  Found.Like = Fact.Model;
  Found.Where = Fact.Model->Where;
  Found.ServesGpu |= Fact.Model->ServesGpu;
  SmallVector<const Term *> Measures;
  for (const Term *Next : Fact.Measures)
    if (Fact.MeasuresDiffer || !Measures.emplace_back(specialize(Next, From)))
      return {};
  if (Measures.size() != 1)
    return Measures;
  if (!Found.Size)
    Found.Size = Measures[0];
  return {};
}

} // namespace gputidy::flow
