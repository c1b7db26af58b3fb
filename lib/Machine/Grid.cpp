#include "Machine/Grid.h"

using namespace llvm;

namespace gputidy {

constexpr StringLiteral IndexNames[] = {"threadIdx.x", "threadIdx.y",
                                        "threadIdx.z", "blockIdx.x",
                                        "blockIdx.y",  "blockIdx.z"};

static void addGrid(DeviceRun &Run, const Dimensions &Sizes) {
  for (unsigned Axis = Sizes.size(); Axis-- > 0;) {
    Run.Grid[Axis] = Run.addDimension(Axis < 3 ? Loop::Thread : Loop::Block,
                                      Sizes[Axis], IndexNames[Axis]);
    Run.Grid[Axis]->CounterUsed = false;
  }
}

void launch(Machine &M, const Twine &Name, const Site &At,
            const Dimensions *Sizes, const Term *SharedBytes,
            const NamedQueue &Stream, function_ref<void()> Threads) {
  MapVector<const Object *, DeviceRun::AccessList> Accesses;
  {
    DeviceRun Own(M, Sizes ? Region::Kernel : Region::Algorithm, Name, At);
    Own.region().IsCuda = true;
    Own.region().SharedBytes = SharedBytes;
    if (Sizes) {
      M.record(Launch{&Own.region(), *Sizes});
      addGrid(Own, *Sizes);
    }
    Threads();
    Accesses = Own.accesses();
  }
  M.Work.order(Stream.On, Stream.On);
  const QueuedUse Use = {At, QueuedUse::Compute, Stream.Name};
  for (const auto &[Block, List] : Accesses) {
    const Space Where = M.Storage.spaceOf(*Block).Is;
    if (Where <= Space::Managed &&
        (M.Storage.contents(*Block).Registered ||
         deviceCanReach(Where, M.Options.memoryModel())))
      M.Work.queueUse(&Stream, *Block, touchesOf(List), Use,
                      &Pending::NeedsHost);
  }
  if (M.HasManagedMemory) {
    M.Work.drop(nullptr, &Pending::NeedsHost);
    M.Work.enqueue({Use, nullptr, {Stream.On}, {}, false, true});
  }
}

void runUnlaunched(Machine &M, const Twine &Name, Location Loc, bool IsKernel,
                   function_ref<void()> Threads) {
  DeviceRun Own(M, Region::Unlaunched, Name, {Loc});
  Own.region().IsCuda = true;
  Own.region().Body = Loc;
  // A device function's caller may give each thread its own arguments.
  if (IsKernel) {
    Dimensions Sizes = {};
    for (unsigned Axis = 0; Axis < Sizes.size(); ++Axis)
      Sizes[Axis] =
          M.Terms.symbol({{1, Axis < 3 ? MaxThreads : Interval::Max}});
    addGrid(Own, Sizes);
  }
  Threads();
}

} // namespace gputidy
