// The work that a framework itself does on arrays.

#include "Flow/Framework/FrameworkCall.h"
#include "Flow/Library/UnknownCalls.h"

using namespace llvm;

namespace gputidy::flow {

void queue(const FrameworkCall &C, ArrayRef<Description> Read,
           const Description *Written, bool Waits) {
  Machine &M = C.M;
  SmallVector<std::pair<const Description *, bool>> Uses;
  for (const Description &Next : Read)
    Uses.emplace_back(&Next, false);
  if (Written)
    Uses.emplace_back(Written, true);
  const Value Current = {M.Gpu.currentStream()};
  const NamedQueue Stream = M.Gpu.stream(&Current);
  const bool MayBeOnGpu =
      any_of(make_first_range(Uses), [&](const Description *Array) {
        return !holds(M, C.Terms.isZero(Array->OnGpu));
      });
  const Job Work = M.Work.start(MayBeOnGpu ? &Stream : nullptr, C.Call.At,
                                QueuedUse::LibraryWork);
  for (const auto &[Array, Writes] : Uses) {
    const Place Start = M.Storage.locate(Array->Data);
    if (Start && M.Life.checkAlive(*Start.In, C.Call.At, FreedUse::ByArray) &&
        MayBeOnGpu && !isPageable(spaceOf(M, *Array)) &&
        !isPageable(Start.In->Where))
      M.Work.use(Work, *Start.In,
                 Touch{{Start.Offset, nullptr, M.known(), M.Within}, Writes});
  }
  if (Written)
    overwrite(M, *Written);
  if (Waits)
    M.Order.wait(Stream.On);
}

/// Accounts for the arguments that are no arrays, and may hold some.
static void passOthers(const FrameworkCall &C) {
  for (const Given &Next : C.Operands)
    if (Next.Index && !Next.isDescribed() && Next.Of->Is == Type::Struct)
      passToLibrary(C.Call, *Next.Index);
}

static bool areOnOneSide(const FrameworkCall &C, ArrayRef<Description> Arrays) {
  return all_of(Arrays, [&](const Description &Next) {
    return holds(C.M, C.Terms.equal(Next.OnGpu, Arrays[0].OnGpu));
  });
}

std::optional<Value> compute(const FrameworkCall &C) {
  const SmallVector<Description, 2> Read = C.arrays();
  if (Read.empty() || C.M.Device || C.Call.Target->Result->isReference())
    return std::nullopt;
  passOthers(C);
  if (!C.result().is(api::Shape::Array)) {
    queue(C, Read, nullptr, C.has(api::Waits));
    return C.Call.result();
  }
  // A single number may be on the host while the rest is not.
  const Description *Model = find_if(
      Read, [&](const Description &Next) { return holds(C.M, Next.OnGpu); });
  Description New = C.All.unknown(C.Terms.symbol());
  if (Model == Read.end() && areOnOneSide(C, Read))
    Model = Read.begin();
  if (Model != Read.end())
    New.overlay({Model->OnGpu, Model->Device});
  if (C.has(api::KeepsShape)) {
    New.Sizes = Read[0].Sizes;
    New.Shape = Read[0].Shape;
  }
  allocate(C, New, Made::Filled);
  queue(C, Read, &New, C.has(api::Waits));
  return C.yield(New);
}

std::optional<Value> modify(const FrameworkCall &C) {
  if (!C.hasArraySubject() || C.M.Device)
    return std::nullopt;
  const SmallVector<Description, 2> Arrays = C.arrays();
  passOthers(C);
  const bool IsAsync =
      C.Operands.back().Of->Is == Type::Bool && C.Operands.back().Is.T->is(1);
  queue(C, ArrayRef(Arrays).drop_front(), Arrays.data(),
        !areOnOneSide(C, Arrays) && !IsAsync);
  if (!C.result().isFrameworkArray())
    return C.Call.result();
  return C.Call.Target->Result->isReference() ? C.Operands[0].Is
                                              : C.yield(Arrays[0]);
}

void handOverArrays(const FrameworkCall &C) {
  Machine &M = C.M;
  static constexpr Cause Unlisted = {Reason::Unsupported,
                                     "a framework's call in device code"};
  for (const Given &Next : C.Operands) {
    if (M.Device && Next.Of->is(api::Shape::Team))
      M.Device->passBarrier(C.Call.At);
    if (!Next.Of->isFrameworkArray())
      continue;
    const Description Array = C.describe(Next);
    loseBlock(M, Array);
    if (M.Device) {
      M.Device->miss(&Unlisted);
      continue;
    }
    M.Order.wait({});
    // It may be resized to take a result.
    if (const Type *Parameter =
            Next.Index ? C.Call.parameter(*Next.Index) : nullptr;
        Parameter && Parameter->isReference() && !Parameter->Inner->IsConst &&
        !Next.Of->container()->Item) {
      C.All.forgetShape(Next.Is);
      for (const Object *Block : M.Storage.targets(Array.Data))
        M.Storage.forgetSize(*Block);
    }
  }
}

} // namespace gputidy::flow
