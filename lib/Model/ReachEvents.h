// How far a run has got. The coverage reads these, and no check does.

#ifndef GPUTIDY_MODEL_REACHEVENTS_H
#define GPUTIDY_MODEL_REACHEVENTS_H

#include "Model/Causes.h"
#include "Model/DeviceEvents.h"

namespace gputidy {

/// A function or a piece of GPU code that has been run to its end.
struct Reached {
  /// The Program's own node.
  const void *Code;
};

/// Device code that has been run to its end.
struct DeviceRunEnd {
  const Region *Of;
};

/// A launch or a copy that was still queued when the machine stopped following
/// it.
struct DroppedWork {
  Location Loc;
  const Cause *By;
};

/// A construct that the lowering does not know, and that a run has passed.
struct UnsupportedCode {
  Location Loc;
  llvm::StringRef What;
};

/// A kernel, launch, compute region, copy or release in the source.
struct GpuPlace {
  PlaceKind Kind;
  /// As in the events that it makes.
  Location Loc;
  /// Why it is not judged, if it has made no event.
  Cause Why;
};

/// A function that is not analysed, or only in part.
struct SkippedCode {
  Location Loc;
  /// Quoted.
  std::string Function;
  /// The limit that has ended its run; null if it has errors.
  const Cause *By = nullptr;
  /// All of its text; may be invalid.
  Span Range = {};
};

} // namespace gputidy

#endif
