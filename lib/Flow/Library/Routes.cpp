#include "Flow/Library/Routes.h"
#include "Flow/Destruction.h"

using namespace llvm;

namespace gputidy::flow {

static void addRoute(Machine &M, const Value &Address, const Route &By) {
  M.Storage.forEachPlace(Address.T,
                         [&](Place At) { M.Device->addRoute(*At.In, By); });
}

/// The route of what a member holds.
static Route routeInto(const Record &Class, const Member &Part,
                       const Route &Outer, const Region &In) {
  if (Class.IsClosure) {
    const bool RunsAtOnce = In.At.Range.contains({Class.Loc, Class.Loc});
    return {Part.CapturedBy,
            Part.Name,
            {Part.CapturedAt, {}, Outer.At.Stack},
            RunsAtOnce || !Part.CopyMustRunAtOnce ? Part.CaptureByCopy
                                                  : std::nullopt};
  }
  Route Inner = Outer;
  if (!Part.IsBase && !Class.IsLibrary) {
    Inner.By = Route::Member;
    Inner.Name = Part.Name;
  }
  return Inner;
}

/// Adds a route for each pointer in the object at Address.
static void search(Memory &Mem, const Value &Address, const Type &T,
                   const Route &By) {
  if (T.isPointer() || T.isReference() || (T.container() && T.element()) ||
      T.isFrameworkArray()) {
    addRoute(Mem.M, Mem.read(Address, Mem.AddressLayout), By);
  } else if (T.Count && !T.Inner->isArithmetic()) {
    for (int64_t Index = 0; Index < std::min(*T.Count, MaxSearched); ++Index)
      search(Mem, Mem.offset(Address, Mem.Terms.constant(Index), *T.Inner),
             *T.Inner, By);
  } else if (T.Class && !T.Class->IsUnion && Mem.M.Steps.step()) {
    for (const Member &Part : T.Class->Members)
      search(Mem, Mem.offset(Address, Part.Offset), *Part.Is,
             routeInto(*T.Class, Part, By, Mem.M.Device->region()));
  }
}

Value handOver(Memory &Mem, const Value &Argument, const Type &T,
               const Route &By) {
  Machine &M = Mem.M;
  if (!T.isAggregate()) {
    Route Direct = By;
    if (T.isReference())
      Direct.By = Route::Reference;
    if (T.isReference() || T.isPointer())
      addRoute(M, Argument, Direct);
    return Argument;
  }
  search(Mem, Argument, T, By);
  Object &Copy = Mem.newLocal(T, "", By.At.Loc);
  copyVtable(M, {Copy.Address}, Argument);
  if (const Place Source = M.Storage.locate(Argument.T))
    M.Storage.copy({&Copy, Mem.Terms.constant(0)}, Source, Mem.sizeOf(T),
                   T.Layout, true);
  else
    Mem.forget({Copy.Address}, nullptr);
  return {Copy.Address};
}

Route routeOf(const Invocation &Call, size_t Index, Route::Means By) {
  const Spelling *As = Call.spelling(Index);
  if (!As || Call.written(Index)->IsDefault)
    return {By, "", Call.At};
  return {By, As->Text, Call.M.site(As->Range)};
}

Value indexArgument(Memory &Mem, const Type &Parameter, const Term *Number) {
  const Type &T = Parameter.value();
  const Value V = Number && T.isInteger() ? Value{Number} : Mem.unknown(T);
  if (!Parameter.isReference() && !T.isAggregate())
    return V;
  const Value Copy = {Mem.newLocal(T, "", {}).Address};
  if (T.isAggregate())
    Mem.forget(Copy, nullptr);
  else
    Mem.write(Copy, *T.Layout, V);
  return Copy;
}

} // namespace gputidy::flow
