// A framework's parallel loops: over a range of indices, or over teams.

#include "Flow/Framework/Functor.h"
#include "Machine/CountedLoop.h"
#include "Machine/Grid.h"
#include "Model/Finding.h"

using namespace llvm;

namespace gputidy::flow {

using api::Action;
using api::Shape;

Description describePolicy(const FrameworkCall &C, const Type &T) {
  Description New;
  New.Where = T.Side.value_or(Space::Unknown);
  ArrayRef<Given> Rest = C.Operands;
  if (!Rest.empty() && Rest[0].Of->is(Shape::Side)) {
    // An instance of the space may have a stream of its own.
    New.Stream = C.Terms.symbol();
    if (Rest.consume_front().Of->Side != New.Where)
      New.Where = Space::Unknown;
  }
  if (Rest.size() < 2)
    return New;
  if (T.is(Shape::TeamPolicy)) {
    if (Rest[0].isNumber())
      New.Sizes = {Rest[0].Is.T, Rest[1].isNumber()
                                     ? Rest[1].Is.T
                                     : C.Terms.symbol({{1, MaxThreads}})};
    return New;
  }
  auto Bounds = [&](const Given &Of) {
    return Of.isNumber() ? Axes{Of.Is.T} : C.list(Of).value_or(Axes());
  };
  New.Lower = Bounds(Rest[0]);
  if (const Axes Upper = Bounds(Rest[1]);
      Upper.size() == New.Lower.size() && T.container()->Extents &&
      Upper.size() == T.container()->Extents->size())
    New.Sizes = Upper;
  return New;
}

/// Gives a policy whose bounds are out of sight unknown ones.
static void completePolicy(const FrameworkCall &C, Description &Policy,
                           const Type &T) {
  if (Policy.Sizes)
    return;
  Policy.Sizes.emplace();
  Policy.Lower.clear();
  if (T.is(Shape::TeamPolicy))
    Policy.Sizes = {C.Terms.symbol({Interval::atLeast(1)}),
                    C.Terms.symbol({{1, MaxThreads}})};
  for (size_t Axis = 0;
       T.container()->Extents && Axis < T.container()->Extents->size();
       ++Axis) {
    Policy.Lower.push_back(C.Terms.symbol({Interval::atLeast(0)}));
    Policy.Sizes->push_back(C.Terms.symbol({Interval::atLeast(0)}));
  }
}

static void loop(const FrameworkCall &C, const Term *First, const Term *End,
                 const Term *Step, function_ref<void(const Term *)> Body) {
  runCountedLoop(C.M, C.Mem.newLocal(*C.Mem.U.Source.Size, "", {}), First, End,
                 Step, C.Call.At.Loc, Body);
}

/// Runs the indices one after the other.
static void runInOrder(const Functor &Code, const Description &Policy,
                       Axes Indices = {}) {
  const size_t Axis = Indices.size();
  if (Axis == Policy.Sizes->size())
    return Code.run(Indices);
  Indices.emplace_back();
  loop(Code.C, Policy.Lower[Axis], (*Policy.Sizes)[Axis],
       Code.C.Terms.constant(1), [&](const Term *Index) {
         Indices.back() = Index;
         runInOrder(Code, Policy, Indices);
       });
}

static void runThreads(Functor Code, const Description &Policy, bool HasTeams) {
  Machine &M = Code.C.M;
  Region &In = M.Device->region();
  Axes Indices;
  if (HasTeams) {
    In.HasTeams = In.Grid[0]->CounterUsed = In.Grid[3]->CounterUsed = true;
    In.Body = Code.Body.Loc;
    Indices.push_back(nullptr);
  }
  for (const auto [First, End] : zip(Policy.Lower, *Policy.Sizes))
    Indices.push_back(M.Terms.add(
        First,
        M.Device->addDimension(Loop::Thread, M.Terms.subtract(End, First), "")
            ->Counter));
  Code.handOver();
  Code.run(Indices);
}

static void launchPolicy(const Functor &Code, const Description &Policy,
                         bool HasTeams) {
  const FrameworkCall &C = Code.C;
  for (const auto [First, End] : zip(Policy.Lower, *Policy.Sizes))
    if (C.M.known().refutes(C.Terms.less(First, End)))
      return;
  const Term *One = C.Terms.constant(1);
  const Dimensions Sizes = {Policy.Sizes->back(),  One, One,
                            Policy.Sizes->front(), One, One};
  Code.showOwner();
  launch(C.M, C.Call.Target->DisplayName, C.Call.At,
         HasTeams ? &Sizes : nullptr, C.Terms.constant(0),
         Policy.Stream ? NamedQueue{{QueueId::Stream}, "its stream"}
                       : C.M.Gpu.stream(),
         [&] { runThreads(Code, Policy, HasTeams); });
}

static void passBarrier(const FrameworkCall &C) {
  C.M.Device->passBarrier(
      {C.M.Device->position(C.Call.At), Barrier::Block,
       C.M.Out.text(quoted(C.Call.Target->Name.rsplit("::").second))});
}

/// Runs a policy inside a launch.
static void runNested(const Functor &Code, const Description &Policy,
                      bool IsOfTeam, bool HasResults) {
  const FrameworkCall &C = Code.C;
  const Loop &Threads = *C.M.Device->region().Grid[0];
  if (!IsOfTeam)
    runInOrder(Code, Policy);
  else if (Policy.Lower.empty())
    C.M.Path.branch(
        C.Terms.isZero(Threads.Counter), [&] { Code.run({}); }, [] {});
  else
    loop(C, C.Terms.add(Policy.Lower[0], Threads.Counter),
         Policy.Sizes->front(), Threads.Trips,
         [&](const Term *Index) { Code.run(Index); });
  // All threads get the result.
  if (IsOfTeam && HasResults)
    passBarrier(C);
}

static void storeResults(const FrameworkCall &C, ArrayRef<Given> Results) {
  for (const Given &Next : Results)
    if (Next.Of->isFrameworkArray())
      overwrite(C.M, C.describe(Next));
    else if (Next.Of->isPointer() || Next.Of->Is == Type::Array)
      C.Mem.forget(Next.Is, nullptr);
    else if (const Argument *Written = C.Call.written(*Next.Index);
             Written && Written->IsPlace)
      C.Mem.forget(C.Call.Arguments[*Next.Index], C.Mem.sizeOf(*Next.Of));
}

std::optional<Value> runPolicy(const FrameworkCall &C) {
  Machine &M = C.M;
  ArrayRef<Given> Rest = ArrayRef(C.Operands).drop_until([](const Given &Next) {
    return Next.Of->isIntegerOrEnum() || Next.isDescribed();
  });
  if (Rest.size() < 2 || !Rest[1].Of->Class)
    return std::nullopt;
  const Given &Range = Rest.consume_front();
  const Given &Object = Rest.consume_front();
  const Type &T = *Range.Of;
  const bool IsNested = T.is(Shape::TeamRange) || T.is(Shape::ThreadRange);
  const bool HasTeams = T.is(Shape::TeamPolicy);
  Description Policy;
  if (Range.isDescribed()) {
    Policy = C.describe(Range);
  } else {
    Policy.Lower = {C.Terms.constant(0)};
    Policy.Sizes = {Range.Is.T};
    Policy.Where = Object.Of->Side.value_or(
        C.Call.Source && C.Call.Source->Gpu ? Space::Device : Space::HostHeap);
  }
  const bool IsOnHost =
      isPageable(Policy.Where) || Policy.Where == Space::Pinned;
  if (IsNested ? !M.Device || !M.Device->region().HasTeams || !Policy.Sizes
               : M.Device || Policy.Where == Space::Unknown ||
                     (HasTeams && IsOnHost))
    return std::nullopt;
  completePolicy(C, Policy, T);
  // A label may come last.
  const bool HasResults = C.has(api::Waits) || (IsNested && !Rest.empty());
  const std::optional<Functor> Code =
      Functor::find(C, Object, T.container() ? T.container()->Tag : nullptr,
                    HasTeams ? 1 : Policy.Lower.size(), HasResults);
  if (!Code || (!IsNested && Policy.Sizes->empty()))
    return std::nullopt;
  if (IsNested)
    runNested(*Code, Policy, T.is(Shape::TeamRange), HasResults);
  else if (IsOnHost)
    runInOrder(*Code, Policy);
  else
    launchPolicy(*Code, Policy, HasTeams);
  if (HasResults)
    storeResults(C, Rest);
  if (HasResults && !M.Device)
    M.Order.wait({});
  return C.Call.result();
}

std::optional<Value> callTeam(const FrameworkCall &C) {
  const Action Does = C.Call.Target->Performs;
  if (!C.M.Device || !C.M.Device->region().HasTeams || C.Operands.empty() ||
      !C.Operands[0].Of->is(Shape::Team))
    return std::nullopt;
  const Loop &Axis = *C.M.Device->region().Grid[C.has(api::OfLeague) ? 3 : 0];
  if (Does == Action::TeamRank || Does == Action::TeamSize)
    return Value{Does == Action::TeamRank ? Axis.Counter : Axis.Trips};
  if (Does == Action::TeamBarrier) {
    passBarrier(C);
    return C.Call.result();
  }
  Description New;
  if (Does == Action::Scratch) {
    New.Where = Space::Shared;
    return C.yield(New);
  }
  const Axes Ends = C.numbers();
  if (Ends.size() + 1 != C.Operands.size())
    return std::nullopt;
  New.Sizes.emplace();
  if (!Ends.empty()) {
    New.Lower = {Ends.size() > 1 ? Ends[0] : C.Terms.constant(0)};
    New.Sizes = {Ends.back()};
  }
  return C.yield(New);
}

} // namespace gputidy::flow
