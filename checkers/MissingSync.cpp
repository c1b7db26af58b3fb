// The host, or another queue, touching memory that queued work still uses.

#include "Checks.h"

namespace gputidy {

void checkMissingSync(const Trace &Run, const Settings & /*Options*/,
                      Findings &Out) {
  for (const EarlyAccess &Access : Run.all<EarlyAccess>()) {
    const QueuedUse &Use = Access.Use;
    std::string Who = Access.OnDeviceCopy ? "work with no 'async'" : "the host";
    if (!Access.By.empty())
      Who = "work on " + Access.By.str();
    const char *Conflict =
        Access.UseWrites ? " may still write it" : " may still read it";
    if (Access.IsUnrelated)
      Conflict = " may still run, which faults on some systems";
    Out.add(Access.At, Who + (Access.Writes ? " writes " : " reads ") +
                           nameOf(*Access.Block) + " while a " + Use.noun() +
                           " on " + Use.Queue + Conflict + "; wait for " +
                           Use.Queue + " first")
        .calls(Access.At, Use.At.Stack)
        .note(Use.At.Loc, llvm::Twine("the ") + Use.noun() + " is queued here")
        .calls(Use.At)
        .origin(*Access.Block)
        .about(Use.At)
        .explains(Access.At.Loc)
        .strictIf(Access.IsUnrelated ||
                  Use.isStaged(*Access.Block, Access.Pinned));
  }
}

} // namespace gputidy
