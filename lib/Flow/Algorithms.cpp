// Device code that a library starts: parallel algorithms, launchers that take a
// device lambda, and functions with device buffers.

#include "Device/Side.h"
#include "Flow/Containers.h"
#include "Flow/Launches.h"
#include "Flow/Routes.h"
#include "Flow/UnknownCalls.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace gputidy {

/// The length of the range that starts at argument First; null if unknown.
static const Term *countElements(Interpreter &I, const Invocation &Call,
                                 size_t First) {
  if (First + 1 >= Call.Arguments.size())
    return nullptr;
  if (argumentType(Call, First + 1)->isIntegerType())
    return scalarArgument(I, Call, First + 1).T;
  const std::optional<Value> Begin = pointerArgument(I, Call, First);
  const std::optional<Value> End = pointerArgument(I, Call, First + 1);
  const Term *Size =
      Begin && End ? I.sizeOf(elementOf(argumentType(Call, First))) : nullptr;
  return Size ? I.Terms.divide(I.Terms.subtract(End->T, Begin->T), Size)
              : nullptr;
}

namespace {

/// What one iteration is given from one range.
struct Element {
  Value Address;
  QualType Type;
};

} // namespace

/// The argument for one parameter of a functor. Index stands in for an element
/// of a range of numbers.
static Value bindElement(Interpreter &I, QualType Parameter,
                         const Element *From, const Term *Index) {
  const QualType T = Parameter.getNonReferenceType();
  if (From && I.Context.hasSameUnqualifiedType(From->Type, T) &&
      (Parameter->isReferenceType() || !isAggregate(T)))
    return Parameter->isReferenceType()
               ? From->Address
               : I.read(From->Address, I.Layouts[T], nullptr);
  const Value V = Index && T->isIntegerType() ? Value{Index} : I.unknown(T);
  if (!Parameter->isReferenceType() && !isAggregate(T))
    return V;
  const Value Copy = I.newLocal(T, "", {});
  if (isAggregate(T))
    I.forget(Copy, nullptr);
  else
    I.write(Copy, I.Layouts[T], V, nullptr);
  return Copy;
}

static void callFunctor(Interpreter &I, const Invocation &Call, size_t Index,
                        llvm::ArrayRef<Element> Inputs, const Term *Counter) {
  const QualType T = argumentType(Call, Index);
  const auto Bodies = callOperators(T);
  if (Bodies.empty())
    return;
  Invocation Run;
  Run.This = handOver(I, Call.Arguments[Index], T,
                      routeOf(I, Call, Index, Route::Member));
  // Which overload the library picks is out of sight.
  static constexpr Cause Overloaded = {Reason::Unsupported,
                                       "an overloaded functor"};
  if (const Cause *Why =
          Bodies.size() == 1 ? I.obstacleTo(*Bodies[0]) : &Overloaded) {
    I.Device->miss(Why);
    return;
  }
  for (const auto [Number, Parameter] :
       llvm::enumerate(Bodies[0]->parameters()))
    Run.Arguments.push_back(
        bindElement(I, Parameter->getType(),
                    Number < Inputs.size() ? &Inputs[Number] : nullptr,
                    Number == 0 ? Counter : nullptr));
  I.enter(*Bodies[0], Run);
}

static void runAlgorithm(Interpreter &I, const Invocation &Call,
                         llvm::StringRef Name) {
  const size_t First = isExecutionPolicy(argumentType(Call, 0)) ? 1 : 0;
  const Term *Trips = countElements(I, Call, First);
  const Term *Start = I.Terms.symbol({Interval::atLeast(0)});
  DeviceRun Run(I.M, I.Device, Region::Algorithm, "'" + Name + "'", Call.At,
                I.EntryPoint);
  Run.region().IsCuda = I.Context.getLangOpts().CUDA;
  const Term *Counter = Run.addDimension(Loop::Thread, Trips, "")->Counter;

  llvm::SmallVector<Element> Ranges;
  for (size_t Index = First; Index < Call.Arguments.size(); ++Index) {
    const std::optional<Value> Begin = pointerArgument(I, Call, Index);
    const Place At = Begin ? I.M.locate(Begin->T) : Place();
    const QualType T = argumentType(Call, Index);
    if (!At || T->isFunctionPointerType() ||
        llvm::any_of(Ranges, [&](const Element &Earlier) {
          return Earlier.Address.T->base() == At.In->Address;
        }))
      continue;
    const Route Via = routeOf(I, Call, Index, Route::Iterator);
    Run.addRoute(*At.In, Via);
    At.In->FilledUnseen = true;
    Run.access(At, 0, Via.At, Via.Name, nullptr);
    Ranges.push_back({I.offset(*Begin, Counter, elementOf(T)), elementOf(T)});
  }

  // Only these give a functor the elements at one position of their ranges.
  const bool IsElementwise =
      Name.contains("for_each") || Name.ends_with("transform");
  const bool IsOverNumbers = !pointerArgument(I, Call, First);
  for (size_t Index = First; Index < Call.Arguments.size(); ++Index)
    callFunctor(I, Call, Index,
                IsElementwise && !IsOverNumbers ? llvm::ArrayRef(Ranges)
                                                : llvm::ArrayRef<Element>(),
                IsElementwise && IsOverNumbers ? I.Terms.add(Start, Counter)
                                               : nullptr);
  for (const Element &Range : Ranges)
    if (const Place At = I.M.locate(Range.Address.T);
        At && !Range.Type.isConstQualified())
      I.M.forget(At, nullptr, Range.Type->isArithmeticType());
}

/// Runs the device lambdas among the arguments. False if there is none.
static bool runLambdas(Interpreter &I, const Invocation &Call,
                       const Callee &Launcher) {
  bool Found = false;
  for (size_t Index = 0; Index < Call.Arguments.size(); ++Index) {
    if (!launchesLambda(*Call.Target, argumentType(Call, Index)))
      continue;
    Found = true;
    DeviceRun Run(I.M, I.Device, Region::Algorithm,
                  "the device lambda of " + Launcher.DisplayName, Call.At,
                  I.EntryPoint);
    Run.region().IsCuda = true;
    Loop *Threads = Run.addDimension(Loop::Thread, nullptr, "");
    const FunctionDecl *Body = callOperators(argumentType(Call, Index))[0];
    Threads->CounterUsed =
        Body->getNumParams() > 0 &&
        Body->getParamDecl(0)->getType().getNonReferenceType()->isIntegerType();
    callFunctor(I, Call, Index, {}, Threads->Counter);
  }
  return Found;
}

void runBody(const ApiCall &Launch) {
  Interpreter &I = Launch.I;
  if (I.Device)
    return;
  I.M.wait({});
  const Value *Count = Launch[api::Role::Count];
  DeviceRun Run(I.M, I.Device, Region::Algorithm, "'" + Launch.Row.Name + "'",
                Launch.Call.At, I.EntryPoint);
  Run.region().IsCuda = I.Context.getLangOpts().CUDA;
  const Term *Trips =
      Count ? scalarArgument(I, Launch.Call,
                             *Launch.Row.position(api::Role::Count))
                  .T
            : nullptr;
  Loop *Threads = Run.addDimension(Loop::Thread, Trips, "");
  Threads->CounterUsed = Count != nullptr;
  callFunctor(I, Launch.Call, *Launch.Row.position(api::Role::Body), {},
              Threads->Counter);
}

static void useDeviceBuffers(Interpreter &I, const Invocation &Call,
                             const Callee &Library) {
  std::optional<DeviceRun> Run;
  for (const auto [Index, Parameter] :
       llvm::enumerate(Call.Target->parameters())) {
    if (Index >= Call.Arguments.size() ||
        !Parameter->getType()->isPointerType() ||
        !api::isDeviceBuffer(Library.Name, Parameter->getName()))
      continue;
    if (!Run)
      Run.emplace(I.M, I.Device, Region::Algorithm, Library.DisplayName,
                  Call.At, I.EntryPoint);
    const Route Via = routeOf(I, Call, Index, Route::Pointer);
    I.M.forEachPlace(Call.Arguments[Index].T, [&](Place At) {
      Run->addRoute(*At.In, Via);
      Run->access(At, 0, Via.At, Via.Name, nullptr);
    });
    if (Index + 1 < std::min<size_t>(Call.Arguments.size(),
                                     Call.Target->getNumParams()) &&
        api::countsBuffer(Call.Target->getParamDecl(Index + 1)->getName())) {
      const llvm::SaveAndRestore Outside(I.M.Within, I.M.Within);
      const QualType T = Parameter->getType()->getPointeeType();
      const Term *Counter =
          Run->addDimension(Loop::Thread, Call.Arguments[Index + 1].T, "")
              ->Counter;
      if (const Place At =
              I.M.locate(I.offset(Call.Arguments[Index], Counter, T).T))
        Run->access(At, I.Layouts[T].Size, Via.At, Via.Name, nullptr);
    }
  }
}

std::optional<Value> callLauncher(Interpreter &I, const Invocation &Call) {
  if (I.Device)
    return readGridVariable(I, Call);
  const auto *Written = dyn_cast_or_null<CallExpr>(Call.E);
  const Callee &Target = I.U.Program.callee(Call.Target);
  if (!Written || !Written->getDirectCallee())
    return std::nullopt;
  if (Target.IsLibrary && runsOnDevice(*Written, Target.Name, I.U.Options)) {
    I.M.wait({});
    runAlgorithm(I, Call, Target.Name);
    return I.result(Call);
  }
  if (runLambdas(I, Call, Target)) {
    I.M.wait({});
    return I.result(Call);
  }
  if (Target.IsLibrary)
    useDeviceBuffers(I, Call, Target);
  return std::nullopt;
}

} // namespace gputidy
