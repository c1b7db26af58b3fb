// Steps that the machine does not follow, and the paths that their results
// pick.
//
// In `if (isPinned(p)) cudaFreeHost(p); else free(p);` the machine takes both
// arms, though the program never takes the wrong one. So on such a path it
// knows nothing of `p`.

#include "Machine/Machine.h"

using namespace llvm;

namespace gputidy {

void Machine::unfollowed(const Cause *From, ArrayRef<const Term *> Asked,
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
    for (Object *Target : targets(Given)) {
      About.insert(Target);
      About.insert_range(pointees(*Target));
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

bool Machine::isInDoubt(const Object &Of) const {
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

bool Machine::isLookedUp(const Object &Of) const {
  return any_of(Now.Known.latest(), [&](const Term *Fact) {
    return comparesWithUnknown(Fact, Of.Address);
  });
}

} // namespace gputidy
