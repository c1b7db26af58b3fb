#include "Machine/Machine.h"

using namespace llvm;

namespace gputidy {

Part::Part(Machine &M) : M(M), Out(M.Out), Terms(M.Terms), Now(M.Now) {}

const Contents &Part::contents(const Object &Of, const State &In) const {
  const Contents *Found = In.Objects.find(Of.Index);
  return Found ? *Found : *M.Storage.Initial[Of.Index];
}

Contents &Part::modify(const Object &Of) {
  ContentsRef &Slot = Now.Objects.slot(Of.Index);
  if (!Slot || Slot.useCount() > 1)
    Slot = makeIntrusiveRefCnt<Contents>(Slot ? *Slot
                                              : *M.Storage.Initial[Of.Index]);
  return *Slot;
}

Mapping &Part::mapping(const Object &Of) {
  Mapping &Entry = modify(Of).Acc;
  Entry.Split.reset();
  return Entry;
}

} // namespace gputidy
