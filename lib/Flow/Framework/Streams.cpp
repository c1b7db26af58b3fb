// A framework's current device and stream.

#include "Flow/Framework/FrameworkCall.h"

using namespace llvm;

namespace gputidy::flow {

using api::Action;

static void switchTo(const FrameworkCall &C, ArrayRef<Given> Operands) {
  const Attributes New = C.attributes(Operands, /*NumbersAreDevices=*/true);
  if (New.Device)
    C.M.Gpu.setDevice(New.Device);
  if (New.Stream)
    C.M.Gpu.setCurrentStream(New.Stream);
  // A list has a stream for each device.
  if (any_of(Operands,
             [](const Given &Next) { return Next.Of->is(api::Shape::View); }))
    C.M.Gpu.setCurrentStream(C.Terms.symbol());
}

void enterGuard(const FrameworkCall &C) {
  const RuntimeState &Now = C.M.now().Runtime;
  C.yield(
      {{.Device = Now.MayHaveSwitched ? C.Terms.symbol() : Now.CurrentDevice,
        .Stream = Now.CurrentStream}});
  switchTo(C, C.Operands);
}

void leaveGuard(const FrameworkCall &C, const Description &Saved) {
  C.M.Gpu.setDevice(Saved.Device);
  C.M.Gpu.setCurrentStream(Saved.Stream);
}

static Value yieldStream(const FrameworkCall &C, const Term *Id) {
  return C.yield({{.OnGpu = C.Terms.boolean(true), .Stream = Id}});
}

std::optional<Value> steerStreams(const FrameworkCall &C) {
  Machine &M = C.M;
  const Action Does = C.Call.Target->Performs;
  if (M.Device || (Does < Action::Switch && !C.result().is(api::Shape::Stream)))
    return std::nullopt;
  if (Does == Action::CurrentStream) {
    M.Gpu.nameCurrentStream();
    return yieldStream(C, M.Gpu.currentStream());
  }
  if (Does == Action::DefaultStream)
    return yieldStream(C, C.Terms.constant(0));
  if (Does == Action::NewStream) {
    Object &Stream = M.Gpu.createHandle(C.Call.At);
    Stream.IsNonBlocking = true;
    Stream.Device = nullptr;
    return yieldStream(C, Stream.Address);
  }
  if (Does == Action::Switch) {
    const bool IsOfGuard =
        !C.Operands.empty() && C.Operands[0].Of->is(api::Shape::Guard);
    if (C.Call.This.T && !IsOfGuard)
      return std::nullopt;
    switchTo(C, ArrayRef(C.Operands).drop_front(IsOfGuard ? 1 : 0));
    return C.Call.libraryResult();
  }
  const bool IsOfStream = C.Operands.size() == 1 && !C.Operands[0].Index &&
                          C.Operands[0].Of->is(api::Shape::Stream);
  const Value Stream = {IsOfStream ? C.describe(C.Operands[0]).Stream
                                   : nullptr};
  M.Order.wait(Stream.T ? M.Gpu.stream(&Stream).On : QueueId());
  return IsOfStream ? std::optional(C.Call.result()) : std::nullopt;
}

} // namespace gputidy::flow
