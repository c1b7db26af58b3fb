#include "Model/DeviceEvents.h"
#include "Model/Search.h"

namespace gputidy {

bool DeviceAccess::initializes() const {
  // As in `first ? x : old + x`.
  auto IsChoice = [](const Term &Part) {
    return Part.Kind == TermKind::Choice;
  };
  return Stored && !Accumulates && (!IsUpdate || hasPart(Stored, IsChoice));
}

} // namespace gputidy
