// A run-time-sized array in device code.

#include "Checks.h"

namespace gputidy {

void checkDeviceVla(const Trace &Run, const Settings & /*Options*/,
                    Findings &Out) {
  for (const DeviceAllocationSite &Array : Run.all<DeviceAllocationSite>()) {
    if (Array.Kind != DeviceAllocationSite::Vla)
      continue;
    Out.add(Array.At,
            quoted(Array.Name) + " has the run-time size " +
                quoted(Array.Bound) + " in device code, " +
                (Array.IsCuda ? "which CUDA does not allow"
                              : "so each thread takes it from the small "
                                "device heap") +
                "; give it a constant size")
        .calls(Array.At)
        .note(Array.EntryLoc, "device code starts here, in " + Array.Entry)
        .about(Array.At.Loc);
  }
}

} // namespace gputidy
