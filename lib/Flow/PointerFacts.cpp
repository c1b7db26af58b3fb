#include "Flow/PointerFacts.h"

namespace gputidy::flow {

void PointerFacts::noteWrite(const Variable *Holder, const Value &V,
                             Machine &M) {
  if (IsComplete || V.T->is(0))
    return;
  Entry &Known = All[Holder];
  const Place At = M.Storage.locate(V.T);
  if (!At || At.In->From == Family::None || !At.Offset->is(0) ||
      (Known.Model && (Known.Model->Where != At.In->Where ||
                       Known.Model->From != At.In->From))) {
    Known.IsSpoiled = true;
    return;
  }
  Known.SizesDiffer |= Known.Model && Known.Model->Size != At.In->Size;
  if (!Known.Model)
    Known.Model = At.In;
}

Object *PointerFacts::modelOf(const Variable *Holder) const {
  const Entry Known = All.lookup(Holder);
  return Known.IsSpoiled ? nullptr : Known.Model;
}

void PointerFacts::noteRead(const Variable *Holder, const Value &V,
                            Machine &M) {
  // Where this path has allocated it only if it was null, the other arm counts.
  if (V.T->Kind == TermKind::Choice)
    for (const unsigned Arm : {1, 2})
      noteRead(Holder, {V.T->operand(Arm)}, M);
  if (V.T->Kind != TermKind::Opaque || V.T->Points != Pointing::Unknown)
    return;
  Object *Model = IsComplete ? modelOf(Holder) : nullptr;
  Object &Found = *M.Storage.locate(V.T).In;
  if (!IsComplete)
    Missed.insert(Holder);
  if (!Model || Found.Where != Space::Unknown)
    return;
  Found.Like = Model;
  Found.Where = Model->Where;
  Found.ServesGpu = Model->ServesGpu;
  if (Model->Size && Model->Size->isConstant() &&
      !All.lookup(Holder).SizesDiffer)
    Found.Size = Model->Size;
}

} // namespace gputidy::flow
