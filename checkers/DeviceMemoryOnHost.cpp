// Host code that reads or writes device memory.

#include "Api/Class.h"
#include "Checks.h"
#include "Model/Arms.h"

namespace gputidy {

void checkDeviceMemoryOnHost(const Trace &Run, const Settings & /*Options*/,
                             Findings &Out) {
  for (const HostAccess &Access : Run.all<HostAccess>()) {
    if (!isDeviceOnly(Access.Memory.Is) || Access.In->IsConstant ||
        otherArmUsesGpu(Run, Access.Covered.Known, *Access.In))
      continue;
    const std::string Name =
        Access.Text.empty() ? nameOf(*Access.In) : quoted(Access.Text);
    const std::string Who =
        Access.Function.empty()
            ? (Access.Writes ? "host code writes " : "host code reads ") + Name
            : quoted(Access.Function) + " runs on the host and uses " + Name;
    const llvm::StringRef Wrapper = api::devicePointerFor(Access.Function);
    Out.add(Access.At,
            Who + ", which is in device memory; " +
                (Access.In->IsArray ? "copy it to the host first"
                 : Access.In->IsDeviceAddress
                     ? "move this out of the construct that gives the device "
                       "address"
                 : Wrapper.empty() ? "use a copy, or managed memory"
                                   : "wrap it in a " + quoted(Wrapper)))
        .calls(Access.At)
        .origin(*Access.In, Access.Memory)
        .about(*Access.In, Topic::Side);
  }
}

} // namespace gputidy
