#include "Kernel/BenignRaces.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace gputidy {

bool mayKeepValue(const DeviceAccess &Write) {
  const Term *Stored = Write.Stored;
  return Stored->Kind == TermKind::Choice &&
         (Write.IsUpdate ||
          Stored->operand(1)->isLoad() != Stored->operand(2)->isLoad());
}

bool precedesAtomic(const DeviceAccess &Read,
                    ArrayRef<const DeviceAccess *> All) {
  return !Read.Stored && any_of(All, [&](const DeviceAccess *Later) {
    return Later->Stored && Later->IsOrdered && Later->Time > Read.Time &&
           Later->Where.Offset == Read.Where.Offset;
  });
}

} // namespace gputidy
