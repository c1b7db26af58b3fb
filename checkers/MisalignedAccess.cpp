// An access at an address that is not a multiple of its alignment.

#include "Checks.h"
#include "Kernel/Addresses.h"
#include "Kernel/Wording.h"

namespace gputidy {

void checkMisalignedAccess(const Trace &Run, const Settings & /*Options*/,
                           Findings &Out) {
  llvm::DenseSet<std::pair<const Region *, const Object *>> Reported;
  for (const DeviceAccess &Access : Run.all<DeviceAccess>()) {
    const std::optional<Example> Shown =
        Reported.contains({Access.In, Access.Where.In})
            ? std::nullopt
            : findMisalignment(Run, Access);
    if (!Shown)
      continue;
    Reported.insert({Access.In, Access.Where.In});
    addLaunch(
        Out.add(
            Access.At,
            (Shown->Thread.empty() ? Access.In->Name.str() : Shown->Thread) +
                (Access.Stored ? " writes " : " reads ") +
                counted(Access.Size, "byte") + " at byte " +
                grouped(Shown->Value) + " of " + nameOf(*Access.Where.In) +
                Shown->When + ", but the address must be a multiple of " +
                grouped(Access.Alignment)),
        Access.At, *Access.In)
        .origin(*Access.Where.In);
  }
}

} // namespace gputidy
