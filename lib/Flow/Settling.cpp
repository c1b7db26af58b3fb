#include "Flow/Settling.h"
#include "Flow/Formulas.h"

using namespace llvm;

namespace gputidy::flow {

static bool isForHostOnly(const Function &F) {
  return !F.IsBroken && !F.IsForDevice && !F.IsRoutine;
}

static bool names(ArrayRef<const Variable *> All, const Variable &Holder) {
  return any_of(All, [&](const Variable *V) { return isSame(*V, Holder); });
}

static bool runInFull(Runs &Entries, const Function &Writer) {
  if (!isForHostOnly(Writer))
    return false;
  if (!Entries.Done.contains(&Writer))
    Entries.learnFrom(Writer);
  return Entries.Done[&Writer].IsWhole;
}

/// Learns what one function puts into a holder. False if that stays unknown.
static bool learn(Unit &U, Runs &Entries, const Function &Writer,
                  const Variable &Holder) {
  const Uses &Named = U.Files.usesOf(Writer);
  HolderFact &Fact = U.Facts.All[&Holder];
  Fact.MayBeUnmapped |=
      names(Named.Unmaps.getArrayRef(), Holder) && !Named.FreesMemory;
  for (const auto &[To, From, AddsOffset] : Named.Moves)
    if (isSame(*To, Holder)) {
      Fact.MeasuresDiffer |= AddsOffset;
      if (!isSame(*From, Holder))
        Fact.Sources.insert(&U.Files.resolve(*From));
    }
  if (!names(Named.Sets.getArrayRef(), Holder) ||
      (Holder.hasDescriptor() && U.Files.countWrites(Writer, Holder) == 0))
    return !Writer.IsBroken;
  return runInFull(Entries, Writer) &&
         Entries.Done[&Writer].Written.contains(&Holder) &&
         !U.Facts.All[&Holder].IsSpoiled;
}

static void settle(Unit &U, Runs &Entries, const Variable &Holder) {
  auto Fact = [&]() -> HolderFact & { return U.Facts.All[&Holder]; };
  const Variable *Table = Fact().Table;
  const auto Writers = Fact().IsSpoiled
                           ? std::nullopt
                           : U.Files.writersOf(Table ? *Table : Holder);
  // A function that changes a table need not write its entries.
  if (!Writers || !all_of(*Writers, [&](const Function *F) {
        return Table ? runInFull(Entries, *F) && !Fact().IsSpoiled
                     : learn(U, Entries, *F, Holder);
      })) {
    Fact().IsSpoiled = true;
    return;
  }
  for (const auto &[Symbol, Sibling] : U.Facts.Siblings)
    if (any_of(Fact().Measures,
               [&](const Term *T) { return T->mentions(Symbol); }) &&
        !isSteady(U, *Sibling.Named, *Writers))
      Fact().MeasuresDiffer = true;
}

/// Of a holder that is given the pointers of others, only the kind of memory is
/// known, and only if all of them agree.
static void addSources(HolderFacts &Facts, const Variable &Holder) {
  SetVector<const Variable *> Open(from_range, ArrayRef{&Holder});
  for (size_t Next = 0; Next < Open.size(); ++Next)
    Open.insert_range(Facts.All[Open[Next]].Sources);
  HolderFact &Fact = Facts.All[&Holder];
  for (const Variable *Source : drop_begin(Open)) {
    const HolderFact &Other = Facts.All[Source];
    Fact.MeasuresDiffer = Fact.MayBeUnmapped = true;
    Fact.IsSpoiled |=
        Other.IsSpoiled || (!Other.Model && Other.Sources.empty());
    Fact.add(Other.Model);
  }
}

/// Host code that no run has entered, and that may be run as an entry point.
static bool isLeftOver(Unit &U, const Runs &Entries, const Function &F) {
  return !U.Reached.contains(&F) && !Entries.Done.contains(&F) &&
         isForHostOnly(F) && !F.IsImplicit && F.Is != Function::Lambda;
}

/// Whether code with no GPU work is judged by what a holder has. A function
/// that takes a plain struct may be for the host's instances of it.
static bool isJudgedBy(const Function &Reader, const Variable &Holder) {
  return Holder.Lives == Variable::Static || Reader.Is != Function::Free;
}

void runWithHolderFacts(Unit &U, Runs &Entries) {
  const auto Earlier = Entries.Done;
  SetVector<const Variable *> Wanted;
  for (const Runs::Outcome &Run : make_second_range(Earlier))
    Wanted.insert_range(Run.Missed);
  for (const auto &[Holder, Fact] : U.Facts.All)
    if (Fact.Model && Fact.Model->ServesGpu &&
        U.Files.isOwn(Fact.Model->Origin.Loc))
      Wanted.insert(Holder);
  // Each file that includes an inline function would ask once more.
  for (const Function *F : U.Source.Functions)
    if (isLeftOver(U, Entries, *F) && (F->Key == 0 || F->IsExported))
      for (const Variable *Read : U.Files.usesOf(*F).Reads)
        if (Read->Is->isPointer() && !Read->hasDescriptor() &&
            isJudgedBy(*F, *Read) && U.Files.isSetForGpu(*Read))
          Wanted.insert(&U.Files.resolve(*Read));
  for (size_t Next = 0; Next < Wanted.size(); ++Next) {
    settle(U, Entries, *Wanted[Next]);
    if (const HolderFact &Fact = U.Facts.All[Wanted[Next]]; !Fact.IsSpoiled)
      Wanted.insert_range(Fact.Sources);
  }
  // A later writer may have shown a source that has not been settled.
  for (auto &[Holder, Fact] : U.Facts.All)
    Fact.IsSpoiled |= !all_of(Fact.Sources, [&](const Variable *Source) {
      return Wanted.contains(Source);
    });
  for (const Variable *Holder : Wanted)
    if (!U.Facts.All[Holder].IsSpoiled)
      addSources(U.Facts, *Holder);
  // No run that teaches is told what another has only half learnt.
  for (const Variable *Holder : Wanted)
    U.Facts.All[Holder].IsSettled = true;
  Wanted.remove_if(
      [&](const Variable *Holder) { return !U.Facts.All[Holder].isKnown(); });

  for (const auto &[F, Run] : Earlier)
    if (any_of(Run.Missed,
               [&](const Variable *Holder) { return Wanted.contains(Holder); }))
      Entries.run(*F);
  Wanted.remove_if([&](const Variable *Holder) {
    return !U.Facts.All[Holder].Model->ServesGpu;
  });
  if (Wanted.empty())
    return;
  for (const Function *F : U.Source.Functions)
    if (isLeftOver(U, Entries, *F) &&
        any_of(U.Files.usesOf(*F).Reads, [&](const Variable *Read) {
          return isJudgedBy(*F, *Read) &&
                 any_of(Wanted, [&](const Variable *Holder) {
                   const Variable *Table = U.Facts.All[Holder].Table;
                   return isSame(*Read, Table ? *Table : *Holder);
                 });
        }))
      Entries.run(*F);
}

} // namespace gputidy::flow
