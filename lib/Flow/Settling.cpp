#include "Flow/Settling.h"

using namespace llvm;

namespace gputidy::flow {

static bool isForHostOnly(const Function &F) {
  return !F.IsBroken && !F.IsForDevice && !F.IsRoutine;
}

/// Whether a number keeps the value that the holder's writers have found there.
/// One function may set it beforehand, as one that reads the input does.
static bool isSteady(Unit &U, const Variable &Number,
                     ArrayRef<const Function *> Allocators) {
  const auto Writers = U.Files.writersOf(Number);
  if (!Writers)
    return false;
  size_t Others = 0;
  for (const Function *F : *Writers) {
    if (any_of(U.Files.usesOf(*F).Updates,
               [&](const Variable *V) { return isSame(*V, Number); }))
      return false;
    if (F->Is != Function::Constructor &&
        none_of(Allocators,
                [&](const Function *Own) { return isSame(*Own, *F); }))
      ++Others;
  }
  return Others <= 1;
}

static bool showsItsWrite(Runs &Entries, const Function &Writer,
                          const Variable &Holder) {
  if (!isForHostOnly(Writer))
    return false;
  if (!Entries.Done.contains(&Writer))
    Entries.learnFrom(Writer);
  const Runs::Outcome &Run = Entries.Done[&Writer];
  return Run.IsWhole && Run.Written.contains(&Holder);
}

static void settle(Unit &U, Runs &Entries, const Variable &Holder) {
  auto Fact = [&]() -> HolderFact & { return U.Facts.All[&Holder]; };
  const auto Writers =
      Fact().IsSpoiled ? std::nullopt : U.Files.writersOf(Holder);
  if (!Writers || !all_of(*Writers, [&](const Function *F) {
        return showsItsWrite(Entries, *F, Holder) && !Fact().IsSpoiled;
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

/// Host code that no run has entered, and that may be run as an entry point.
static bool isLeftOver(Unit &U, const Runs &Entries, const Function &F) {
  return !U.Reached.contains(&F) && !Entries.Done.contains(&F) &&
         isForHostOnly(F) && !F.IsImplicit && F.Is != Function::Lambda;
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
            U.Files.isSetForGpu(*Read))
          Wanted.insert(&U.Files.resolve(*Read));
  for (const Variable *Holder : Wanted)
    settle(U, Entries, *Holder);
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
          return any_of(Wanted, [&](const Variable *Holder) {
            return isSame(*Read, *Holder);
          });
        }))
      Entries.run(*F);
}

} // namespace gputidy::flow
