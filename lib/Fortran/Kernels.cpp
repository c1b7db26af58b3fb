// CUDA Fortran's launches and kernel loops.

#include "Fortran/Runner.h"
#include "Machine/Grid.h"
#include "Machine/Lanes.h"

using namespace llvm;

namespace gputidy::fortran {

Value readGridVariable(Runner &R, const Expr &Component) {
  StringRef Name =
      Component[0]->Is == Expr::Name ? Component[0]->Named->Name : "";
  if (!R.Device || !Name.consume_front("__builtin_"))
    return {};
  const bool OfGrid = Name == "blockidx" || Name == "griddim";
  Loop *Axis =
      R.Device->Grid[(OfGrid ? 3 : 0) + (Component.Named->Name[0] - 'x')];
  if (!Axis)
    return R.unknown();
  if (Name.ends_with("dim"))
    return {Axis->Trips};
  Axis->CounterUsed = true;
  return {R.Terms.add(Axis->Counter, 1)};
}

/// Of an integer or a `dim3`.
static void readSizes(Runner &R, const Expr *Given,
                      MutableArrayRef<const Term *> Into) {
  static const DataType Word = {DataType::Integer, "integer(4)", 4};
  const Reference Data = Given ? R.locate(*Given) : R.nowhere(Word, 0);
  for (auto [Axis, Size] : enumerate(Into)) {
    if (Given && Given->Is == Expr::Dim3)
      Size = R.evaluate(*(*Given)[Axis]).T;
    else if (Given && Given->Type->isScalar())
      Size = Axis == 0 ? R.evaluate(*Given).T : R.Terms.constant(1);
    else
      Size = R.read({R.Terms.add(Data.Address,
                                 static_cast<int64_t>(Axis * Word.Size)),
                     &Word},
                    nullptr)
                 .T;
  }
}

static NamedLane streamOf(Runner &R, const Expr *Given) {
  if (!Given)
    return R.SetsDefaultStream ? NamedLane{{Lane::Stream}, "its stream"}
                               : cudaStream(R.M);
  const Value Handle = R.evaluate(*Given);
  return cudaStream(R.M, &Handle, Given->Text);
}

void launchKernel(Runner &R, const Stmt &Launch) {
  const Expr &Call = *Launch[0];
  if (R.Device) {
    R.Device->miss(&ChildGrid);
    R.callUnknown(Call);
    R.Device->release(nullptr);
    return;
  }
  Dimensions Sizes = {};
  readSizes(R, Launch[2], MutableArrayRef(Sizes).take_front(3));
  readSizes(R, Launch[1], MutableArrayRef(Sizes).take_back(3));
  const Term *SharedBytes =
      Launch[3] ? R.evaluate(*Launch[3]).T : R.Terms.constant(0);
  const Procedure &Kernel = *Call.Target;
  SmallVector<Binding> Arguments = R.evaluateArguments(Call);
  launch(R, displayName(Kernel), R.site(Call), &Sizes, SharedBytes,
         streamOf(R, Launch[4]), [&] {
           const Cause *Why = R.obstacleTo(Kernel);
           R.Device->miss(Why);
           for (auto [Dummy, Argument] : zip(Kernel.Dummies, Arguments)) {
             if (Dummy && Dummy->IsValue && Dummy->Type->isScalar()) {
               const Value V = R.read(Argument.Data, nullptr);
               Argument.Data =
                   R.newLocal(Argument.Data, Dummy->Name, Dummy->Loc);
               R.write(Argument.Data, V, nullptr);
             } else if (Dummy && Why) {
               R.M.forEachPlace(Argument.Data.Address, [&](Place At) {
                 R.Device->presume(At, R.site(Call), "");
               });
               R.forget(Argument.Data);
             }
           }
           if (Why) {
             R.Device->release(nullptr);
             return;
           }
           R.Device->region().Body = Kernel.Loc;
           R.enter(Kernel, Arguments, {});
         });
}

/// Whether the loops leave a result in a host scalar, which the host waits for.
static bool reducesOnHost(const Stmt &Kernel) {
  bool Found = false;
  forEachStmt(Kernel.Body, [&](const Stmt &S) {
    if (S.Is == Stmt::Assign && S[0]->Is == Expr::Name &&
        S[0]->Named->Where == Space::Unknown)
      forEachExpr(S[1],
                  [&](const Expr &E) { Found |= E.Named == S[0]->Named; });
  });
  return Found;
}

void runCufKernel(Runner &R, const Stmt &Kernel) {
  if (R.Device || Kernel.Body.empty() || Kernel.Body[0].Is != Stmt::Do) {
    R.execute(Kernel.Body);
    return;
  }
  const NamedLane Stream = streamOf(R, Kernel[0]);
  withOwnScalars(R, Kernel.Body, [&](function_ref<void()> MakeCopies) {
    launch(R, "the kernel loop", R.site(Kernel.Loc), nullptr, nullptr, Stream,
           [&] {
             MakeCopies();
             runLoop(R, Kernel.Body[0],
                     {Kernel.Label == 0 ? Loop::Sequential : Loop::Thread,
                      static_cast<unsigned>(Kernel.Label)});
           });
  });
  if (reducesOnHost(Kernel))
    R.M.wait(Stream.On);
}

} // namespace gputidy::fortran
