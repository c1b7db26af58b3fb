#include "Flow/Homes.h"

namespace gputidy {

void Homes::noteWrite(const clang::Decl *Home, const Value &V, Machine &M) {
  if (IsComplete || V.T->is(0))
    return;
  Entry &Known = All[Home];
  const Place At = M.locate(V.T);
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

Object *Homes::modelOf(const clang::Decl *Home) const {
  const Entry Known = All.lookup(Home);
  return Known.IsSpoiled ? nullptr : Known.Model;
}

void Homes::noteRead(const clang::Decl *Home, const Value &V, Machine &M) {
  // Where this path has allocated it only if it was null, the other arm counts.
  if (V.T->Kind == TermKind::Choice)
    for (const unsigned Arm : {1, 2})
      noteRead(Home, {V.T->operand(Arm)}, M);
  if (V.T->Kind != TermKind::Opaque || V.T->Points != Pointing::Unknown)
    return;
  Object *Model = IsComplete ? modelOf(Home) : nullptr;
  Object &Found = *M.locate(V.T).In;
  if (!IsComplete)
    Missed.insert(Home);
  if (!Model || Found.Where != Space::Unknown)
    return;
  Found.Like = Model;
  Found.Where = Model->Where;
  Found.ServesGpu = Model->ServesGpu;
  if (Model->Size && Model->Size->isConstant() && !All.lookup(Home).SizesDiffer)
    Found.Size = Model->Size;
}

} // namespace gputidy
