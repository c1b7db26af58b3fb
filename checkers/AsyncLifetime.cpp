// A host buffer that goes away while queued work may still use it.

#include "Checks.h"

namespace gputidy {

static const char *ending(EarlyRelease::Cause How) {
  switch (How) {
  case EarlyRelease::Freed:
  case EarlyRelease::FreedPinned:
    return "is freed";
  case EarlyRelease::OutOfScope:
    return "goes out of scope";
  case EarlyRelease::Unregistered:
    return "is unregistered";
  case EarlyRelease::Unmapped:
    break;
  }
  return "loses its device copy";
}

void checkAsyncLifetime(const Trace &Run, const Settings & /*Options*/,
                        Findings &Out) {
  // One missing wait is one mistake, however many buffers the work uses.
  llvm::DenseSet<std::pair<Location, const Call *>> Reported;
  for (const EarlyRelease &Release : Run.all<EarlyRelease>()) {
    const QueuedUse &Use = Release.Use;
    if (Use.What == QueuedUse::Compute &&
        !Reported.insert({Use.At.Loc, Use.At.Stack}).second)
      continue;
    const char *Work = Use.noun();
    Out.add(Release.At, nameOf(*Release.Block) + " " + ending(Release.How) +
                            " while a " + Work + " on " + Use.Queue +
                            " may still use it; wait for " + Use.Queue +
                            " first")
        .calls(Release.At, Use.At.Stack)
        .note(Use.At.Loc, llvm::Twine("the ") + Work + " is queued here")
        .calls(Use.At)
        .origin(*Release.Block)
        .explains(Use.At)
        .explains(*Release.Block, Topic::Mapping)
        // These calls wait for the device, though nothing promises that.
        .strictIf(Release.How == EarlyRelease::FreedPinned ||
                  Release.How == EarlyRelease::Unregistered)
        .strictIf(Use.isStaged(*Release.Block, Release.Pinned));
  }
}

} // namespace gputidy
