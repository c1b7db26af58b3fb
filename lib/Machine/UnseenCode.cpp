#include "Machine/Machine.h"

using namespace llvm;

namespace gputidy {

void UnseenCode::unfollowed(const Cause *From, ArrayRef<const Term *> Asked,
                            function_ref<void()> Step) {
  if (std::exchange(InUnfollowedStep, true)) {
    Step();
    return;
  }
  SmallSetVector<Object *, 4> About;
  // An answer may come in two steps, as from `find` and then `->second`.
  auto AddEarlier = [&](const Term *T) {
    Out.Origins.forEachIn(
        T, [&](const Unknowns &Earlier) { About.insert_range(Earlier.About); });
  };
  for (const Term *Given : Asked) {
    AddEarlier(Given);
    for (Object *Target : M.Storage.targets(Given)) {
      About.insert(Target);
      About.insert_range(M.Storage.pointees(*Target));
      for (const Cell &C : contents(*Target).Cells)
        AddEarlier(C.Held.T ? C.Held.T : C.Version);
    }
  }
  const uint32_t First = Terms.clock();
  Step();
  InUnfollowedStep = false;
  if (Terms.clock() == First)
    return;
  for (Object *Target : About)
    Target->IsAskedAbout = true;
  Out.Origins.add({First, Terms.clock(), From,
                   TinyPtrVector<Object *>(About.getArrayRef())});
}

bool UnseenCode::isInDoubt(const Object &Of) const {
  bool Found = false;
  if (Of.IsAskedAbout)
    for (const Term *Fact : Now.Known.latest())
      Out.Origins.forEachIn(Fact, [&](const Unknowns &Made) {
        Found |= is_contained(Made.About, &Of);
      });
  return Found;
}

static bool comparesWithUnknown(const Term *T, const Term *Address) {
  auto HasSummand = [&](auto Matches) {
    return any_of(T->Operands,
                  [&](const Operand &Part) { return Matches(Part.Value); });
  };
  if (T->Kind == TermKind::Sum)
    return HasSummand([&](const Term *Part) { return Part == Address; }) &&
           HasSummand([&](const Term *Part) { return Part != Address; });
  return T->Kind != TermKind::Opaque && HasSummand([&](const Term *Part) {
           return comparesWithUnknown(Part, Address);
         });
}

bool UnseenCode::isLookedUp(const Object &Of) const {
  return any_of(Now.Known.latest(), [&](const Term *Fact) {
    return comparesWithUnknown(Fact, Of.Address);
  });
}

void UnseenCode::escape(Object &Reached) {
  if (!std::exchange(Reached.Escaped, true))
    Exposed.push_back(&Reached);
}

void UnseenCode::escape(const Term *Address) {
  M.Storage.forEachPlace(Address, [&](Place At) { escape(*At.In); });
}

void UnseenCode::clobber(bool SeesStatics) {
  Clobbered = true;
  ClobberedStatics |= SeesStatics;
  auto Scramble = [&](Object &Reached) {
    M.Steps.spend();
    if (M.Storage.isMadeByPath(Reached) && !Now.Objects.find(Reached.Index))
      return;
    for (Object *Next : M.Storage.pointees(Reached))
      escape(*Next);
    Contents &Held = modify(Reached);
    Held.forget(Terms, M.Foreign);
    Held.Acc = Mapping::unknown();
    Reached.FilledUnseen = true;
  };
  if (SeesStatics)
    for (Object *Variable : Statics)
      Scramble(*Variable);
  // The list grows as pointers are found in what has escaped.
  for (size_t I = 0; I < Exposed.size(); ++I) // NOLINT(modernize-loop-convert)
    Scramble(*Exposed[I]);
}

} // namespace gputidy
