// A use or a second release of GPU memory that has been freed.

#include "Checks.h"
#include "Kernel/Wording.h"

namespace gputidy {

static const char *action(FreedUse::Form Kind) {
  switch (Kind) {
  case FreedUse::OnHost:
    return " is used by the host";
  case FreedUse::OnDevice:
    return " is used by device code";
  case FreedUse::Released:
    return " is freed again";
  case FreedUse::ByArray:
    return " is used through the array that wraps it";
  case FreedUse::ByCall:
  case FreedUse::Presumed:
    break;
  }
  return " is handed to the GPU";
}

static std::string describeEnd(const FreedUse &Use) {
  if (!Use.End->Function.empty())
    return quoted(Use.End->Function) + " has freed it" +
           (Use.IsOnSomePaths ? " in a branch that goes on" : "");
  return Use.Block->isBlock() ? "its last owner has freed it"
                              : "it has gone out of scope";
}

void checkUseAfterFree(const Trace &Run, const Settings & /*Options*/,
                       Findings &Out) {
  for (const FreedUse &Use : Run.all<FreedUse>()) {
    Finding &Found = Out.add(Use.At, nameOf(*Use.Block) + action(Use.Kind) +
                                         " after " + describeEnd(Use));
    (Use.In && Use.In->Kind == Region::Kernel && Use.In->At.Loc != Use.At.Loc
         ? addLaunch(Found, Use.At, *Use.In).calls(Use.In->At)
         : Found.calls(Use.At))
        .note(Use.End->At.Loc, "it is freed here")
        .calls(Use.End->At)
        .origin(*Use.Block)
        .about(*Use.Block, Topic::Life)
        .explains(Use.At)
        .strictIf(Use.Kind == FreedUse::Presumed);
  }
}

} // namespace gputidy
