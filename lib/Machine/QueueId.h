// Streams, events, OpenACC queues, OpenMP tasks and MPI requests, and which of
// them may be one and the same.

#ifndef GPUTIDY_MACHINE_QUEUEID_H
#define GPUTIDY_MACHINE_QUEUEID_H

#include "Model/Facts.h"
#include "Model/Object.h"

namespace gputidy {

/// Something that work is queued on, or that can be waited for.
struct QueueId {
  enum Sort : uint8_t {
    Everything,
    AllOnGpu,
    Stream,
    Event,
    Queue,
    Request,
    Task,
    /// The tasks so far whose `depend` clauses write, or read, the address Id.
    Writers,
    Readers,
  };
  Sort Kind = Everything;
  /// The handle, the queue's number or the request's address; null if it may be
  /// any.
  const Term *Id = nullptr;
  /// Of a stream or an event whose creation is in sight; else null.
  const Object *Handle = nullptr;
  /// Null if it may be any.
  const Term *Device = nullptr;
  /// Tells apart the requests that are started at one address; zero if it may
  /// be any of them.
  uint32_t Turn = 0;

  /// Whether its Id is an address.
  bool isInMemory() const { return Kind == Request || Kind >= Writers; }
  bool isLegacyStream() const { return Kind == Stream && Id && Id->is(0); }
  bool isNonBlocking() const {
    return Handle && Handle->model()->IsNonBlocking;
  }
  bool operator==(const QueueId &) const = default;
};

/// The same, with its name in messages.
struct NamedQueue {
  QueueId On;
  llvm::StringRef Name;
};

/// Whether a wait for Later, or new work on it, may come after the work on
/// Earlier.
bool mayFollow(const QueueId &Later, const QueueId &Earlier,
               const Facts &Known);
/// Either may be null.
bool mayBeEqual(const Term *A, const Term *B, const Facts &Known);

} // namespace gputidy

#endif
