// CUDA kernel launches.

#include "Device/Side.h"
#include "Flow/Launches.h"
#include "Flow/Obstacles.h"
#include "Flow/Routes.h"
#include "Machine/Grid.h"
#include "Machine/Lanes.h"

using namespace clang;

namespace gputidy {

using api::Role;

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

static void runThreads(Interpreter &I, const FunctionDecl *Body,
                       Invocation Call) {
  for (size_t Index = 0; Index < Call.Arguments.size(); ++Index)
    if (Call.Target && Index < Call.Target->getNumParams())
      Call.Arguments[Index] = handOver(
          I, Call.Arguments[Index], Call.Target->getParamDecl(Index)->getType(),
          routeOf(I, Call, Index, Route::Pointer));
  const Cause *Why = Body ? I.obstacleTo(*Body) : causeOfCall(I, Call);
  I.Device->miss(Why);
  if (Body && !Why) {
    I.Device->region().Body = Body->getLocation();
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
  launch(I, Kernel ? "kernel " + Kernel->DisplayName : "a kernel", Call.At,
         &Sizes, SharedBytes, Stream,
         [&] { runThreads(I, Kernel ? Kernel->Body : nullptr, Call); });
}

void launchKernel(Interpreter &I, const CUDAKernelCallExpr &Launch,
                  const Invocation &Call) {
  const CallExpr *Configuration = Launch.getConfig();
  if (I.Device) {
    I.Device->miss(&ChildGrid);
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
         cudaStream(I.M, &Given[3], I.spelling(Configuration->getArg(3))));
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
         cudaStream(I.M, Launch[Role::Stream], Launch.text(Role::Stream)));
}

void runUnlaunched(Interpreter &I, const FunctionDecl &Body,
                   const Invocation &Call) {
  runUnlaunched(I, (isKernel(Body) ? "kernel " : "") + displayName(Body),
                Body.getLocation(), isKernel(Body), [&] {
                  if (const Cause *Why = I.obstacleTo(Body))
                    I.Device->miss(Why);
                  else
                    I.enter(Body, Call);
                });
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
