// The words that findings about device code share.

#ifndef GPUTIDY_KERNEL_WORDING_H
#define GPUTIDY_KERNEL_WORDING_H

#include "Model/DeviceEvents.h"
#include "Model/Finding.h"

namespace gputidy {

/// The quoted text of an access, or the name of its object.
std::string nameOf(const DeviceAccess &Access);
/// "element 5", or "byte 6" if the offset is not that of an element.
std::string describeElement(int64_t Offset, uint64_t ElementSize);
/// Adds the calls that lead to a place in device code, and its launch.
Finding &addLaunch(Finding &To, const Site &At, const Region &In);

} // namespace gputidy

#endif
