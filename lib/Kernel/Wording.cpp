#include "Kernel/Wording.h"

using namespace llvm;

namespace gputidy {

std::string nameOf(const DeviceAccess &Access) {
  return Access.Text.empty() ? nameOf(*Access.Where.In) : quoted(Access.Text);
}

std::string describeElement(int64_t Offset, uint64_t ElementSize) {
  const uint64_t Distance = AbsoluteValue(Offset);
  const bool IsWhole = ElementSize != 0 && Distance % ElementSize == 0;
  return std::string(IsWhole ? "element " : "byte ") + (Offset < 0 ? "-" : "") +
         grouped(IsWhole ? Distance / ElementSize : Distance);
}

Finding &addLaunch(Finding &To, const Site &At, const Region &In) {
  To.calls(At, In.At.Stack);
  if (In.Kind == Region::Kernel)
    To.note(In.At.Loc, In.Name + " is launched here");
  return To;
}

} // namespace gputidy
