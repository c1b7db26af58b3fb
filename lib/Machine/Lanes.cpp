#include "Machine/Lanes.h"
#include "Model/Finding.h"

using namespace llvm;

namespace gputidy {

static StringRef nameAfter(Machine &M, StringRef Sort, StringRef Text) {
  return M.Out.text(Text.empty() ? "its " + Sort : Sort + " " + quoted(Text));
}

NamedLane cudaStream(Machine &M, const Value *Handle, StringRef Text) {
  const Term *Id =
      Handle ? M.Now.Known.resolve(Handle->T) : M.Terms.constant(0);
  if (Id->is(0))
    return {{Lane::Stream, Id}, "the default stream"};
  const Place Created = M.locate(Id);
  return {{Lane::Stream, Id, Created && Created.In->IsNonBlocking},
          nameAfter(M, "stream", Text)};
}

static std::optional<NamedLane> numberedQueue(Machine &M, const Value *Number,
                                              StringRef Text) {
  const AccQueueNumbers &Special = M.Options.AccQueues;
  const Term *NoValue = M.Terms.constant(Special.NoValue);
  const Term *Id = Number ? M.Now.Known.resolve(Number->T) : NoValue;
  if (Number && Id->is(Special.Sync))
    return std::nullopt;
  if (Id == NoValue || Id->is(Special.Default))
    return NamedLane{{Lane::Queue, M.SetsDefaultQueue ? nullptr : NoValue},
                     "the default queue"};
  // No queue has such a number, so it is another header's acc_async_sync.
  if (Id->Bounds.High < 0)
    return std::nullopt;
  return NamedLane{{Lane::Queue, Id},
                   Id->isConstant() ? M.Out.text("queue " + Twine(Id->Constant))
                                    : nameAfter(M, "queue", Text)};
}

std::optional<NamedLane> accQueue(Machine &M, const Value *Number,
                                  StringRef Text) {
  std::optional<NamedLane> Queue = numberedQueue(M, Number, Text);
  if (!Queue || !Queue->On.Id)
    return Queue;
  const Term *Id = Queue->On.Id;
  for (const auto &[Bound, Stream] : M.BoundQueues) {
    if (Bound == Id)
      Queue->On = Stream;
    else if (!Bound->isConstant() || !Id->isConstant())
      return NamedLane{{Lane::Queue}, Queue->Name};
  }
  return Queue;
}

void bindQueue(Machine &M, const Value &Number, const Value &Handle) {
  // With acc_async_sync, it is the stream of the work that is on no queue.
  const std::optional<NamedLane> Queue = numberedQueue(M, &Number, "");
  if (!Queue)
    return;
  const Lane Stream = cudaStream(M, &Handle).On;
  const auto [Entry, IsNew] = M.BoundQueues.try_emplace(
      Queue->On.Id ? Queue->On.Id : M.Terms.symbol(), Stream);
  // Another path may have bound it to another stream.
  if (Entry->second != Stream)
    Entry->second = {Lane::Queue};
  M.order(Queue->On, Entry->second);
}

} // namespace gputidy
