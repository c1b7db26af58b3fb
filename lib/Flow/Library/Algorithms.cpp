// Device code that a library starts: parallel algorithms, launchers that take a
// device lambda, and functions with device buffers.

#include "Api/Conventions.h"
#include "Flow/Library/Launches.h"
#include "Flow/Library/Routes.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace gputidy::flow {

/// The length of the range that starts at argument First; null if unknown.
static const Term *countElements(const Invocation &Call, size_t First) {
  if (First + 1 >= Call.Arguments.size())
    return nullptr;
  if (Call.type(First + 1).isInteger())
    return Call.scalar(First + 1).T;
  const std::optional<Value> Begin = Call.pointer(First);
  const std::optional<Value> End = Call.pointer(First + 1);
  const Type *Element = Call.type(First).element();
  const Term *Size =
      Begin && End && Element ? Call.Mem.sizeOf(*Element) : nullptr;
  return Size ? Call.Terms.divide(Call.Terms.subtract(End->T, Begin->T), Size)
              : nullptr;
}

namespace {

/// What one iteration is given from one range.
struct Element {
  Value Address;
  const Type *Is;
};

} // namespace

/// The argument for one parameter of a functor. Index stands in for an element
/// of a range of numbers.
static Value bindElement(Memory &Mem, const Type &Parameter,
                         const Element *From, const Term *Index) {
  const Type &T = Parameter.value();
  if (From && T.isSameAs(From->Is) &&
      (Parameter.isReference() || !T.isAggregate()))
    return Parameter.isReference() ? From->Address
                                   : Mem.read(From->Address, *T.Layout);
  return indexArgument(Mem, Parameter, Index);
}

static void callFunctor(const Invocation &Call, size_t Index,
                        ArrayRef<Element> Inputs, const Term *Counter) {
  const Type &T = Call.type(Index);
  const ArrayRef<const Function *> Bodies = T.callOperators();
  if (Bodies.empty())
    return;
  Invocation Run = {Call.By, Call.Mem, Bodies[0]};
  Run.This = handOver(Call.Mem, Call.Arguments[Index], T,
                      routeOf(Call, Index, Route::Member));
  // Which overload the library picks is out of sight.
  static constexpr Cause Overloaded = {Reason::Unsupported,
                                       "an overloaded functor"};
  if (const Cause *Why =
          Bodies.size() == 1 ? Call.By.obstacleTo(*Bodies[0]) : &Overloaded) {
    Call.M.Device->miss(Why);
    return;
  }
  for (const auto [Number, Parameter] : enumerate(Bodies[0]->Parameters))
    Run.Arguments.emplace_back(
        bindElement(Call.Mem, *Parameter->Is,
                    Number < Inputs.size() ? &Inputs[Number] : nullptr,
                    Number == 0 ? Counter : nullptr));
  Call.By.enter(Run);
}

using Touches = MapVector<const Object *, SmallVector<Touch, 0>>;

/// Returns what it is known to read and write.
static Touches runAlgorithm(const Invocation &Call) {
  Machine &M = Call.M;
  const StringRef Name = Call.Target->Name;
  const size_t First = Call.type(0).isExecutionPolicy() ? 1 : 0;
  const Term *Trips = countElements(Call, First);
  const Term *Start = Call.Terms.symbol({Interval::atLeast(0)});
  DeviceRun Run(M, Region::Algorithm, "'" + Name + "'", Call.At);
  Run.region().IsCuda = M.Out.Source.IsCudaCxx;
  const Term *Counter = Run.addDimension(Loop::Thread, Trips, "")->Counter;

  SmallVector<Element> Ranges;
  bool IsOutputKnown = false;
  for (size_t Index = First; Index < Call.Arguments.size(); ++Index) {
    const std::optional<Value> Begin = Call.pointer(Index);
    const Place At = Begin ? M.Storage.locate(Begin->T) : Place();
    const Type &T = Call.type(Index);
    // An iterator that is not followed may be the output.
    if (At || (T.Class && T.Class->IsLibrary))
      IsOutputKnown =
          At && (Ranges.empty() ||
                 Ranges.back().Address.T->base() == At.In->Address ||
                 none_of(Ranges, [&](const Element &Earlier) {
                   return Earlier.Address.T->base() == At.In->Address;
                 }));
    if (!At || !T.element() || T.isPointerTo(Type::Procedure) ||
        any_of(Ranges, [&](const Element &Earlier) {
          return Earlier.Address.T->base() == At.In->Address;
        }))
      continue;
    const Route Via = routeOf(Call, Index, Route::Iterator);
    Run.addRoute(*At.In, Via);
    At.In->FilledUnseen = true;
    Run.access(At, Via.At, Via.Name);
    Ranges.push_back(
        {Call.Mem.offset(*Begin, Counter, *T.element()), T.element()});
  }

  const bool IsElementwise = api::isElementwise(Name);
  const bool IsOverNumbers = !Call.pointer(First);
  for (size_t Index = First; Index < Call.Arguments.size(); ++Index)
    callFunctor(Call, Index,
                IsElementwise && !IsOverNumbers ? ArrayRef(Ranges)
                                                : ArrayRef<Element>(),
                IsElementwise && IsOverNumbers ? Call.Terms.add(Start, Counter)
                                               : nullptr);
  for (const Element &Range : Ranges)
    if (const Place At = M.Storage.locate(Range.Address.T);
        At && !Range.Is->IsConst)
      M.Storage.forget(At, nullptr, Range.Is->isArithmetic());

  Touches Touched;
  for (const auto &[Block, List] : Run.accesses())
    Touched[Block] = touchesOf(to_vector(make_filter_range(
        List, [](const DeviceAccess *Next) { return Next->Size != 0; })));
  // The last range is the output, unless the functor is given the elements to
  // work on.
  for (const Element &Range : Ranges)
    if (const Place At = M.Storage.locate(Range.Address.T);
        At && Trips && !Name.contains("for_each"))
      Touched[At.In].push_back({{At.Offset, Call.Mem.sizeOf(*Range.Is),
                                 M.known(), M.Within, Run.region().Repeats},
                                &Range == &Ranges.back() &&
                                    !Range.Is->IsConst &&
                                    api::isOneKernel(Name) && IsOutputKnown});
  return Touched;
}

/// The stream of a Thrust execution policy. `on` has put it at the policy's
/// start.
static NamedQueue streamOf(const Invocation &Call) {
  const Type &Policy = Call.type(0);
  if (!Policy.isExecutionPolicy() ||
      Policy.Layout->Size < Call.Mem.AddressLayout.Size)
    return Call.M.Gpu.stream();
  const Value Stream = Call.Mem.read(Call.Arguments[0], Call.Mem.AddressLayout);
  return Call.M.Gpu.stream(&Stream);
}

static void queueAlgorithm(const Invocation &Call) {
  Machine &M = Call.M;
  const StringRef Name = Call.Target->Name;
  if (!api::usesStreams(Name)) {
    M.Order.wait({QueueId::AllOnGpu});
    runAlgorithm(Call);
    return;
  }
  const NamedQueue Stream = streamOf(Call);
  const Touches Touched = runAlgorithm(Call);
  const Job Kernel = M.Work.start(&Stream, Call.At, QueuedUse::Compute);
  for (const auto &[Block, List] : Touched)
    if (!isPageable(Block->Where) && Block->Where <= Space::DeviceGlobal)
      M.Work.use(Kernel, *Block, List);
  // The others free their workspace with cudaFree.
  if (!api::isOneKernel(Name))
    M.Order.wait({QueueId::AllOnGpu});
  else if (!Call.type(0).isExecutionPolicy() ||
           !api::skipsWait(Call.type(0).Layout->Name))
    M.Order.wait(Stream.On);
}

/// Runs the device lambdas among the arguments. False if there is none.
static bool runLambdas(const Invocation &Call) {
  bool Found = false;
  for (const auto [Index, Given] : enumerate(Call.Written)) {
    if (!Given.IsDeviceLambda)
      continue;
    Found = true;
    DeviceRun Run(Call.M, Region::Algorithm,
                  "the device lambda of " + Call.Target->DisplayName, Call.At);
    Run.region().IsCuda = true;
    Loop *Threads = Run.addDimension(Loop::Thread, nullptr, "");
    const Function &Body = *Given.Is->callOperators()[0];
    Threads->CounterUsed =
        !Body.Parameters.empty() && Body.Parameters[0]->Is->value().isInteger();
    callFunctor(Call, Index, {}, Threads->Counter);
  }
  return Found;
}

void runBody(const ApiCall &Launch) {
  Machine &M = Launch.M;
  if (M.Device)
    return;
  M.Order.wait({});
  const bool HasCount = Launch[api::Role::Count] != nullptr;
  DeviceRun Run(M, Region::Algorithm, "'" + Launch.Row.Name + "'", Launch.At);
  Run.region().IsCuda = M.Out.Source.IsCudaCxx;
  const Term *Trips =
      HasCount ? Launch.Call.scalar(*Launch.Row.position(api::Role::Count)).T
               : nullptr;
  Loop *Threads = Run.addDimension(Loop::Thread, Trips, "");
  Threads->CounterUsed = HasCount;
  callFunctor(Launch.Call, *Launch.Row.position(api::Role::Body), {},
              Threads->Counter);
}

std::optional<Value> callLauncher(const Invocation &Call) {
  if (Call.M.Device || !Call.Source || !Call.Source->Callee)
    return std::nullopt;
  if (Call.Source->RunsOnDevice) {
    queueAlgorithm(Call);
    return Call.result();
  }
  if (runLambdas(Call)) {
    // The launcher may write its results through the other arguments.
    for (const auto [Index, Given] : enumerate(Call.Written))
      if (const Type *Wanted = Call.parameter(Index);
          Given.Is->isPointer() &&
          !(Wanted && Wanted->isPointer() && Wanted->Inner->IsConst))
        for (Object *Block : Call.M.Storage.targets(Call.scalar(Index).T))
          Block->FilledUnseen = true;
    Call.M.Order.wait({});
    return Call.result();
  }

  return std::nullopt;
}

} // namespace gputidy::flow
