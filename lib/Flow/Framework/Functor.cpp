#include "Flow/Framework/Functor.h"
#include "Flow/Library/Routes.h"

using namespace llvm;

namespace gputidy::flow {

std::optional<Functor> Functor::find(const FrameworkCall &C,
                                     const Given &Object, const Type *Tag,
                                     size_t Indices, bool HasResults) {
  const Function *Found = nullptr;
  const size_t Leading = Indices + (Tag ? 1 : 0);
  for (const Function *Next : Object.Of->callOperators()) {
    const auto &Parameters = Next->Parameters;
    if (HasResults ? Parameters.size() <= Leading
                   : Parameters.size() != Leading)
      continue;
    const Type *First = Leading > 0 ? &Parameters[0]->Is->value() : nullptr;
    if (Tag ? !Tag->isSameAs(First)
            : First && First->Class && !First->is(api::Shape::Team))
      continue;
    if (Found)
      return std::nullopt;
    Found = Next;
  }
  if (!Found || !Found->HasBody)
    return std::nullopt;
  return Functor{C, Object, *Found, Tag != nullptr};
}

void Functor::showOwner() const {
  Machine &M = C.M;
  for (const Member &Part : Object.Of->Class->Members)
    if (Part.CapturedBy == Route::CapturedThis &&
        !M.Out.Source.AllocatesManagedMemory)
      if (const Place Owner =
              M.Storage.locate(C.Mem
                                   .read(C.Mem.offset(Object.Is, Part.Offset),
                                         C.Mem.AddressLayout)
                                   .T);
          Owner && Owner.In->Where == Space::Unknown)
        M.Gpu.showSpace(*Owner.In, {Space::Host});
}

void Functor::handOver() {
  Object.Is = flow::handOver(C.Mem, Object.Is, *Object.Of,
                             routeOf(C.Call, *Object.Index, Route::Member));
}

void Functor::run(ArrayRef<const Term *> Indices) const {
  Invocation Run = {C.Call.By, C.Mem, &Body};
  Run.This = Object.Is;
  for (const auto [Number, Parameter] : enumerate(Body.Parameters)) {
    const size_t Axis = Number - (HasTag ? 1 : 0);
    // A scan stores its results in the last pass.
    const Term *Final = Parameter->Is->value().Is == Type::Bool
                            ? C.Terms.boolean(true)
                            : nullptr;
    Run.Arguments.emplace_back(indexArgument(
        C.Mem, *Parameter->Is, Axis < Indices.size() ? Indices[Axis] : Final));
  }
  C.Call.By.call(Run);
}

} // namespace gputidy::flow
