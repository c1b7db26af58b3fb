// How far a run has got. The coverage reads these, and no check does.

#ifndef GPUTIDY_MODEL_REACHEVENTS_H
#define GPUTIDY_MODEL_REACHEVENTS_H

#include "Model/Causes.h"
#include "Model/DeviceEvents.h"

namespace gputidy {

/// A function or a piece of GPU code that has been run to its end.
struct Reached {
  /// The interpreter's own node.
  const void *Code;
};

/// Device code that has been run to its end.
struct DeviceRunEnd {
  const Region *Of;
};

/// A launch or a copy that was still queued when the machine stopped following
/// it.
struct DroppedWork {
  SourceLocation Loc;
  const Cause *By;
};

/// A kernel, launch, compute region, copy or release in the source.
struct GpuPlace {
  PlaceKind Kind;
  /// As in the events that it makes.
  SourceLocation Loc;
  /// Why it is not judged, if it has made no event.
  Cause Why;
};

/// A function that is not analysed, or only in part.
struct SkippedCode {
  SourceLocation Loc;
  /// Quoted.
  std::string Function;
  /// The limit that has ended its run; null if it has errors.
  const Cause *By = nullptr;
  /// All of its text; may be invalid.
  SourceRange Range = {};
};

} // namespace gputidy

#endif
