#include "Flow/Library/Collectives.h"
#include "Machine/Arithmetic.h"
#include "Model/Finding.h"

using namespace llvm;

namespace gputidy::flow {

using api::Role;

constexpr Cause UnknownBarrier = {Reason::Unsupported,
                                  "a library's barrier or copy"};

static api::Group groupOf(const ApiCall &C) {
  const Type *Of = C.Call.ThisType;
  if (!Of && !C.Call.Arguments.empty())
    Of = &C.Call.type(0);
  return Of ? api::groupOf(Of->Layout->Name) : api::Group();
}

/// The rank of the thread along some axes, and the number of threads there.
static std::pair<const Term *, const Term *> rankAlong(TermPool &Terms,
                                                       ArrayRef<Loop *> Axes) {
  const Term *Rank = Terms.constant(0);
  const Term *Size = Terms.constant(1);
  for (Loop *Axis : Axes) {
    Rank = Terms.add(Rank, Terms.multiply(Size, Axis->Counter));
    Size = Terms.multiply(Size, Axis->Trips);
  }
  return {Rank, Size};
}

static const Term *sourceLane(const ApiCall &C, const Region &In) {
  TermPool &Terms = C.M.Terms;
  // An offset is how far below its own lane a thread reads.
  const Value *Below = C[Role::Offset];
  if ((!C[Role::Lane] && !Below) || !In.Grid[0])
    return nullptr;
  const Term *Given = (Below ? Below : C[Role::Lane])->T;
  const Term *Width =
      C[Role::Width] ? C[Role::Width]->T : Terms.constant(In.WarpSize);
  const Term *Own =
      Terms.remainder(rankAlong(Terms, ArrayRef(In.Grid).take_front(3)).first,
                      Terms.constant(In.WarpSize));
  const Term *InPart = Terms.remainder(Own, Width);
  if (Below)
    return Terms.choice(Terms.less(InPart, Given), Own,
                        Terms.subtract(Own, Given));
  if (C.Row.is(api::ShiftsDown))
    return Terms.choice(Terms.less(Terms.add(InPart, Given), Width),
                        Terms.add(Own, Given), Own);
  if (C.Row.is(api::Butterfly))
    return calculate(C.M.Out, Operator::BitXor, {Own}, {Given}, true).T;
  return Terms.add(Terms.subtract(Own, InPart), Terms.remainder(Given, Width));
}

static Barrier::Scope scopeOf(const ApiCall &C) {
  if (C.Row.is(api::InWarp))
    return Barrier::Warp;
  // CUDA Fortran's `syncthreads` may be given a group.
  if (!C.Row.is(api::OfGroup))
    return C.Call.Arguments.empty() || C.Row.position(Role::Filler)
               ? Barrier::Block
               : Barrier::Unknown;
  const api::Group Of = groupOf(C);
  if (Of.Is == api::Group::Block || Of.Is == api::Group::Grid)
    return Of.Is == api::Group::Block ? Barrier::Block : Barrier::Grid;
  return Of.Is == api::Group::Tile && Of.Size <= C.M.Out.Source.WarpSize
             ? Barrier::Warp
             : Barrier::Unknown;
}

Value passBarrier(const ApiCall &C) {
  if (DeviceRun *Device = C.M.Device) {
    Barrier Passed = {
        Device->position(C.At), scopeOf(C),
        C.M.Out.text(quoted(C.Call.Target->DisplayName.trim('\'')))};
    if (C[Role::Mask]) {
      Passed.Mask = C[Role::Mask]->T;
      Passed.SourceLane = sourceLane(C, Device->region());
      Passed.IsShift = C.Row.is(api::ShiftsDown) || C[Role::Offset];
    }
    if (Passed.Among == Barrier::Unknown)
      Device->miss(&UnknownBarrier);
    Device->passBarrier(std::move(Passed));
  }
  return C.Call.result();
}

static Value gridVector(const ApiCall &C, ArrayRef<Loop *> Grid) {
  const DataType &Word = *C.Mem.U.Source.Int->Layout;
  const Value Result = C.Call.result();
  for (const auto [Index, Axis] :
       enumerate(Grid.slice(C.Row.is(api::OfParent) ? 3 : 0, 3))) {
    C.Mem.write(C.Mem.offset(Result, static_cast<int64_t>(Index * Word.Size)),
                Word, {C.Row.is(api::GivesSize) ? Axis->Trips : Axis->Counter});
    Axis->CounterUsed |= Index == 0 && !C.Row.is(api::GivesSize);
  }
  return Result;
}

Value askGroup(const ApiCall &C) {
  TermPool &Terms = C.M.Terms;
  const api::Group Of = groupOf(C);
  const ArrayRef<Loop *> Grid =
      C.M.Device ? ArrayRef(C.M.Device->region().Grid) : ArrayRef<Loop *>();
  if (Grid.empty() || !Grid[0] || Of.Is == api::Group::Unknown ||
      (Of.Is == api::Group::Tile && Of.Size == 0))
    return C.Call.result();
  if (C.Row.Does == api::Effect::GridVector)
    return Of.Is == api::Group::Block ? gridVector(C, Grid) : C.Call.result();
  auto [Rank, Size] =
      rankAlong(Terms, Grid.take_front(Of.Is == api::Group::Grid ? 6 : 3));
  if (Of.Is == api::Group::Tile) {
    const Term *Own = Terms.constant(Of.Size);
    const bool OfParent = C.Row.is(api::OfParent);
    Rank = OfParent ? Terms.divide(Rank, Own) : Terms.remainder(Rank, Own);
    Size = OfParent ? Terms.divide(Terms.add(Size, Of.Size - 1), Own) : Own;
  }
  if (C.Row.Does == api::Effect::GroupSize)
    return {Size};
  // A rank is no sign that an unknown launch has a second dimension.
  Grid[0]->CounterUsed = true;
  Grid[3]->CounterUsed |= Of.Is == api::Group::Grid;
  return {Rank};
}

/// The first element of a tile stands for all that the warp loads.
static void useTensorCores(const Invocation &Call) {
  DeviceRun &Device = *Call.M.Device;
  const Type *Source = Call.parameter(1);
  const Spelling *As = Call.spelling(1);
  if (const Place Tile = Source && Source->isPointer() && As
                             ? Call.M.Storage.locate(Call.Arguments[1].T)
                             : Place();
      Tile && Tile.In->Where == Space::Shared)
    Device.access(Tile, Call.M.site(As->Range), As->Root,
                  {Source->Inner->Layout->Size});
  Barrier Passed = {Device.position(Call.At), Barrier::Warp};
  Passed.UsesValues = true;
  Device.passBarrier(std::move(Passed));
}

void passLibraryCall(const Invocation &Call) {
  DeviceRun &Device = *Call.M.Device;
  const Function &F = *Call.Target;
  if (api::isForTensorCores(F.Name))
    return useTensorCores(Call);
  if (F.From != Function::ThirdParty && !api::mayBeBarrier(F.Name))
    return;
  Device.passBarrier(Call.At);
  Device.miss(&UnknownBarrier);
}

} // namespace gputidy::flow
