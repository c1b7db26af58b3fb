// CUDA kernel launches.

#include "Flow/Library/Launches.h"
#include "Flow/Library/Routes.h"
#include "Flow/Library/UnknownCalls.h"

using namespace llvm;

namespace gputidy::flow {

using api::Role;

/// Hands over the storage that a parameter names. Where it is mapped, the
/// compiler hands over the device copy in its place. It accepts an array on the
/// heap only in a build that makes the heap managed.
static void handOverStorage(Machine &M, const Value &Address, const Route &By) {
  M.Storage.forEachPlace(Address.T, [&](Place At) {
    if (M.Storage.contents(*At.In).Acc.isAbsent() && !At.In->Untracked &&
        At.In->Where != Space::HostHeap)
      M.Device->addRoute(*At.In, By);
  });
}

static void handOverArguments(Invocation &Call) {
  for (auto [Index, Given] : enumerate(Call.Arguments)) {
    if (!Call.parameter(Index) || !Given.T)
      continue;
    const Variable &Parameter = *Call.Target->Parameters[Index];
    if (!Parameter.IsAlias)
      static_cast<Value &>(Given) = handOver(
          Call.Mem, Given, *Parameter.Is, routeOf(Call, Index, Route::Pointer));
    else if (!Parameter.hasDescriptor())
      handOverStorage(Call.M, Given, routeOf(Call, Index, Route::Reference));
  }
}

static void runThreads(Invocation Call) {
  Machine &M = Call.M;
  Call.Target = Call.By.definitionFor(Call);
  handOverArguments(Call);
  const bool HasBody = Call.Target && Call.Target->HasBody;
  const Cause *Why = causeOfCall(Call);
  M.Device->miss(Why);
  if (HasBody && !Why) {
    M.Device->region().Body = Call.Target->Loc;
    Call.At = {};
    Call.By.enter(Call);
    return;
  }
  for (const auto [Index, Given] : enumerate(Call.Arguments))
    if (Given.T)
      M.Storage.forEachPlace(Given.T, [&](Place Start) {
        const Route Via = routeOf(Call, Index, Route::Pointer);
        if (Start.In->Where != Space::Private)
          M.Device->presume(Start, Via.At, Via.Name);
        M.Storage.forget(Start, nullptr);
        // It may construct the object anew.
        if (const Vtable *Known = M.Storage.vtableAt(Given.T))
          M.Storage.setVtable(Given.T, {Known->Class, {}});
      });
  // It may free blocks of the device heap.
  M.Device->release(nullptr);
}

void launchKernel(const Invocation &Call, const Dimensions &Sizes,
                  const Term *SharedBytes, const NamedQueue &Stream) {
  launch(Call.M,
         Call.Target ? "kernel " + Call.Target->DisplayName.str() : "a kernel",
         Call.At, &Sizes, SharedBytes, Stream, [&] { runThreads(Call); });
}

void launchFromDevice(const Invocation &Call) {
  Call.M.Device->miss(&ChildGrid);
  for (const Value &Given : Call.Arguments)
    if (Given.T)
      Call.Mem.forget(Given, nullptr);
  Call.M.Device->release(nullptr);
}

void launchKernel(const ApiCall &Launch) {
  Memory &Mem = Launch.Mem;
  if (Launch.M.Device)
    return;
  Invocation Call = Launch.Call.inner(Mem.functionAt(*Launch[Role::Kernel]));
  for (size_t Index = 0; const Type *T = Call.parameter(Index); ++Index) {
    const Value Address = Mem.read(
        Mem.offset(*Launch[Role::Arguments],
                   static_cast<int64_t>(Index * Mem.AddressLayout.Size)),
        Mem.AddressLayout);
    Call.Arguments.emplace_back(
        T->isAggregate() ? Address : Mem.read(Address, *T->Layout));
  }
  const DataType &Word = *Mem.U.Source.Int->Layout;
  Dimensions Sizes = {};
  for (auto [Axis, Size] : enumerate(Sizes))
    Size = Mem.read(Mem.offset(*Launch[Axis < 3 ? Role::Block : Role::Grid],
                               static_cast<int64_t>(Axis % 3 * Word.Size)),
                    Word)
               .T;
  launchKernel(
      Call, Sizes, Launch[Role::Bytes]->T,
      Launch.M.Gpu.stream(Launch[Role::Stream], Launch.text(Role::Stream)));
}

} // namespace gputidy::flow
