// CUDA kernel launches.

#include "Device/Side.h"
#include "Flow/Lanes.h"
#include "Flow/Launches.h"
#include "Flow/Routes.h"

using namespace clang;

namespace gputidy {

using api::Role;

constexpr int64_t MaxThreads = 1024;
constexpr llvm::StringLiteral IndexNames[] = {"threadIdx.x", "threadIdx.y",
                                              "threadIdx.z", "blockIdx.x",
                                              "blockIdx.y",  "blockIdx.z"};

/// The block's three sizes, then the grid's.
using Dimensions = std::array<const Term *, 6>;

static Dimensions readDimensions(Interpreter &I, const Value &Grid,
                                 const Value &Block) {
  const DataType &Unsigned = I.Layouts[I.Context.UnsignedIntTy];
  Dimensions Sizes = {};
  for (unsigned Axis = 0; Axis < Sizes.size(); ++Axis)
    Sizes[Axis] =
        I.read(I.offset(Axis < 3 ? Block : Grid,
                        static_cast<int64_t>(Axis % 3 * Unsigned.Size)),
               Unsigned, nullptr)
            .T;
  return Sizes;
}

static void addGrid(DeviceRun &Run, const Dimensions &Sizes) {
  for (unsigned Axis = Sizes.size(); Axis-- > 0;) {
    Run.Grid[Axis] = Run.addDimension(Axis < 3 ? Loop::Thread : Loop::Block,
                                      Sizes[Axis], IndexNames[Axis]);
    Run.Grid[Axis]->CounterUsed = false;
  }
}

static void runThreads(Interpreter &I, const FunctionDecl *Body,
                       Invocation Call) {
  for (size_t Index = 0; Index < Call.Arguments.size(); ++Index)
    if (Call.Target && Index < Call.Target->getNumParams())
      Call.Arguments[Index] = handOver(
          I, Call.Arguments[Index], Call.Target->getParamDecl(Index)->getType(),
          routeOf(I, Call, Index, Route::Pointer));
  if (Body && I.canEnter(*Body)) {
    Call.At = {};
    I.enter(*Body, Call);
    return;
  }
  for (size_t Index = 0; Index < Call.Arguments.size(); ++Index)
    I.M.forEachPlace(Call.Arguments[Index].T, [&](Place Start) {
      const Route Via = routeOf(I, Call, Index, Route::Pointer);
      if (Start.In->Where != Space::Private)
        I.Device->presume(Start, Via.At, Via.Name);
      I.M.forget(Start, nullptr);
      I.HostVtables.erase(Call.Arguments[Index].T);
    });
  // It may free blocks of the device heap.
  I.Device->release(nullptr);
}

static void launch(Interpreter &I, const Invocation &Call,
                   const Dimensions &Sizes, const Term *SharedBytes,
                   const NamedLane &Stream) {
  const Callee *Kernel =
      Call.Target ? &I.U.Program.callee(Call.Target) : nullptr;
  llvm::MapVector<const Object *, DeviceRun::AccessList> Accesses;
  {
    DeviceRun Run(I.M, I.Device, Region::Kernel,
                  Kernel ? "kernel " + Kernel->DisplayName : "a kernel",
                  Call.At, I.EntryPoint);
    Run.region().IsCuda = true;
    Run.region().SharedBytes = SharedBytes;
    I.M.record(Launch{&Run.region(), Sizes});
    addGrid(Run, Sizes);
    runThreads(I, Kernel ? Kernel->Body : nullptr, Call);
    Accesses = Run.accesses();
  }
  I.M.order(Stream.On, Stream.On);
  const QueuedUse Use = {Call.At, QueuedUse::Compute, Stream.Name};
  for (const auto &[Block, List] : Accesses) {
    const Space Where = I.M.whereabouts(*Block).Is;
    if (Where <= Space::Managed &&
        (I.M.contents(*Block).Registered ||
         deviceCanReach(Where, I.U.Options.memoryModel())))
      I.M.queueUse(&Stream, *Block, touchesOf(List), Use, &Pending::NeedsHost);
  }
  if (I.M.HasManagedMemory) {
    I.M.Now.Queued.drop(nullptr, &Pending::NeedsHost);
    I.M.enqueue({Use, nullptr, {Stream.On}, {}, false, true});
  }
}

void launchKernel(Interpreter &I, const CUDAKernelCallExpr &Launch,
                  const Invocation &Call) {
  const CallExpr *Configuration = Launch.getConfig();
  if (I.Device) {
    // A child grid is not followed.
    for (const Value &Argument : Call.Arguments)
      I.forget(Argument, nullptr);
    I.Device->release(nullptr);
    return;
  }
  if (!Configuration || Configuration->getNumArgs() != 4)
    return;
  const llvm::SmallVector<Value, 6> Given =
      I.arguments({Configuration->getArgs(), Configuration->getNumArgs()});
  launch(I, Call, readDimensions(I, Given[0], Given[1]), Given[2].T,
         cudaStream(I, &Given[3], Configuration->getArg(3)));
}

void launchKernel(const ApiCall &Launch) {
  Interpreter &I = Launch.I;
  if (I.Device)
    return;
  Invocation Call = {Launch.Call.E, I.functionAt(*Launch[Role::Kernel])};
  Call.At = Launch.Call.At;
  for (const ParmVarDecl *Parameter : Call.Target
                                          ? Call.Target->parameters()
                                          : llvm::ArrayRef<ParmVarDecl *>()) {
    const QualType T = Parameter->getType();
    const Value Address =
        I.read(I.offset(*Launch[Role::Arguments],
                        I.Terms.constant(Parameter->getFunctionScopeIndex()),
                        I.Context.VoidPtrTy),
               I.Layouts.address(), nullptr);
    Call.Arguments.push_back(
        isAggregate(T) ? Address : I.read(Address, I.Layouts[T], nullptr));
  }
  launch(I, Call, readDimensions(I, *Launch[Role::Grid], *Launch[Role::Block]),
         Launch[Role::Bytes]->T,
         cudaStream(I, Launch[Role::Stream], Launch.written(Role::Stream)));
}

void runUnlaunched(Interpreter &I, const FunctionDecl &Body,
                   const Invocation &Call) {
  DeviceRun Run(I.M, I.Device, Region::Unlaunched,
                (isKernel(Body) ? "kernel " : "") + displayName(Body),
                {Body.getLocation()}, I.EntryPoint);
  Run.region().IsCuda = true;
  // A device function's caller may give each thread its own arguments.
  if (isKernel(Body)) {
    Dimensions Sizes = {};
    for (unsigned Axis = 0; Axis < Sizes.size(); ++Axis)
      Sizes[Axis] =
          I.Terms.symbol({{1, Axis < 3 ? MaxThreads : Interval::Max}});
    addGrid(Run, Sizes);
  }
  if (I.canEnter(Body))
    I.enter(Body, Call);
}

std::optional<Value> readGridVariable(Interpreter &I, const Invocation &Call) {
  llvm::StringRef Name = I.U.Program.callee(Call.Target).Name;
  if (!I.Device || !Name.consume_front("__cuda_builtin_") ||
      !Name.contains("::__fetch_builtin_"))
    return std::nullopt;
  const bool OfGrid =
      Name.starts_with("blockIdx") || Name.starts_with("gridDim");
  Loop *Axis = I.Device->Grid[(OfGrid ? 3 : 0) + (Name.back() - 'x')];
  if (!Axis)
    return I.result(Call);
  if (Name.contains("Dim_t"))
    return Value{Axis->Trips};
  Axis->CounterUsed = true;
  return Value{Axis->Counter};
}

} // namespace gputidy
