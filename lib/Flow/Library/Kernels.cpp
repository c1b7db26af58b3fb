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
    if (Given.Wraps && Parameter.Is->isInteger())
      Call.M.record(WrappedArgument{&Call.M.Device->region(), Given.Wraps,
                                    Parameter.Name});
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

/// Reads a kernel's arguments from the table of their addresses.
static void readArguments(const Value &Table, Invocation &Into) {
  Memory &Mem = Into.Mem;
  for (size_t Index = 0; const Type *T = Into.parameter(Index); ++Index) {
    const Value Address = Mem.read(
        Mem.offset(Table, static_cast<int64_t>(Index * Mem.AddressLayout.Size)),
        Mem.AddressLayout);
    Into.Arguments.emplace_back(
        T->isAggregate() ? Address : Mem.read(Address, *T->Layout));
  }
  // A kernel out of sight may use any pointer that is there.
  if (!Into.Target)
    for (const Object *Addresses : Mem.M.Storage.targets(Table.T))
      for (const Object *Holder : Mem.M.Storage.pointees(*Addresses))
        for (Object *Block : Mem.M.Storage.pointees(*Holder)) {
          Block->Untracked = true;
          Into.Arguments.emplace_back(Value{Block->Address});
        }
}

/// Takes them from the launch's own arguments, which are references.
static void forwardArguments(const Invocation &Launch, size_t First,
                             Invocation &Into) {
  Into.Written =
      Launch.Written.drop_front(std::min(First, Launch.Written.size()));
  for (size_t Index = First; Index < Launch.Arguments.size(); ++Index) {
    const Type &Given = Launch.type(Index);
    const Type *Wanted = Into.parameter(Index - First);
    const Value V =
        Given.isAggregate()
            ? Value(Launch.Arguments[Index])
            : Launch.Mem.read(Launch.Arguments[Index], *Given.Layout);
    // A conversion that the user has written is not followed.
    Into.Arguments.emplace_back(Wanted && (Given.Is == Type::Struct) !=
                                              (Wanted->Is == Type::Struct)
                                    ? Launch.Mem.unknown(*Wanted)
                                    : V);
  }
}

static Dimensions sizesOf(const ApiCall &Launch) {
  const DataType &Word = *Launch.Mem.U.Source.Int->Layout;
  Dimensions Sizes = {};
  for (auto [Axis, Size] : enumerate(Sizes)) {
    const std::string Whole = Axis < 3 ? "blockDim" : "gridDim";
    if (const std::optional<unsigned> First = Launch.Row.position(Role::Sizes))
      Size = Launch.Call.Arguments[*First + (Axis + 3) % 6].T;
    else if (!Launch[Role::Configuration])
      Size = Launch.Mem
                 .read(Launch.Mem.offset(
                           *Launch[Axis < 3 ? Role::Block : Role::Grid],
                           static_cast<int64_t>(Axis % 3 * Word.Size)),
                       Word)
                 .T;
    else
      Size =
          readMember(Launch.Call, 0,
                     Launch.Row.returnsStatus() ? Whole + "." + "xyz"[Axis % 3]
                                                : Whole + "XYZ"[Axis % 3])
              .T;
  }
  return Sizes;
}

void launchKernel(const ApiCall &Launch) {
  if (Launch.M.Device)
    return;
  Invocation Call =
      Launch.Call.inner(Launch.Mem.functionAt(*Launch[Role::Kernel]));
  if (const Value *Table = Launch[Role::Arguments])
    readArguments(*Table, Call);
  else
    forwardArguments(Launch.Call, *Launch.Row.position(Role::Kernel) + 1, Call);
  if (!Launch[Role::Configuration]) {
    launchKernel(
        Call, sizesOf(Launch), Launch[Role::Bytes]->T,
        Launch.M.Gpu.stream(Launch[Role::Stream], Launch.text(Role::Stream)));
    return;
  }
  const bool IsRuntime = Launch.Row.returnsStatus();
  const Value Stream =
      readMember(Launch.Call, 0, IsRuntime ? "stream" : "hStream");
  launchKernel(Call, sizesOf(Launch),
               readMember(Launch.Call, 0,
                          IsRuntime ? "dynamicSmemBytes" : "sharedMemBytes")
                   .T,
               Launch.M.Gpu.stream(&Stream));
}

} // namespace gputidy::flow
