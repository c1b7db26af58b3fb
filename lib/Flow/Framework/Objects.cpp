// Constructing, assigning and destroying the objects of a framework's classes.

#include "Flow/Framework/FrameworkCall.h"

using namespace llvm;

namespace gputidy::flow {

using api::Shape;

/// Gives the array at To the elements of another, or none.
static void share(const FrameworkCall &C, const Value &To, const Type &T,
                  const Given *From) {
  Memory &Mem = C.Mem;
  const Value None = {C.Terms.constant(0)};
  // What is known of the source by its type is learnt when it is read.
  if (From)
    C.describe(*From);
  Mem.write(To, Mem.AddressLayout,
            From ? Mem.read(From->Is, Mem.AddressLayout) : None);
  if (From && T.is(Shape::Array))
    addOwners(Mem, To, 1);
}

static std::optional<Value> constructArray(const FrameworkCall &C,
                                           const Type &T) {
  if (C.Operands.empty() || (C.Operands.size() == 1 && C.hasArraySubject())) {
    share(C, C.Call.This, T, C.Operands.empty() ? nullptr : C.Operands.data());
    return C.Call.This;
  }
  if (C.hasArraySubject())
    return takeView(C);
  const std::optional<Description> New = construct(C, T);
  return New ? std::optional(C.yield(*New)) : std::nullopt;
}

static Value assignArray(const FrameworkCall &C, const Type &T) {
  Memory &Mem = C.Mem;
  // The old elements may be the new ones too, so they go last.
  const Object &Old = Mem.newLocal(T, "", {});
  Mem.write({Old.Address}, Mem.AddressLayout,
            Mem.read(C.Call.This, Mem.AddressLayout));
  share(C, C.Call.This, T, &C.Operands[1]);
  if (T.is(Shape::Array))
    addOwners(Mem, {Old.Address}, -1, C.Call.At);
  C.M.Storage.discard(Old);
  return C.Call.This;
}

static std::optional<Value> constructObject(const FrameworkCall &C,
                                            const Type &T) {
  const Shape Is = T.container()->Row->Is;
  if (T.isFrameworkArray())
    return constructArray(C, T);
  if (Is == Shape::Guard) {
    enterGuard(C);
    return C.Call.This;
  }
  if (Is >= Shape::Team)
    return C.Call.This;
  if (C.Operands.size() == 1 && C.Operands[0].Of->is(Is))
    return C.yield(C.describe(C.Operands[0]));
  if (Is >= Shape::Policy)
    return C.yield(describePolicy(C, T));
  return C.yield({C.attributes(C.Operands, /*NumbersAreDevices=*/true)});
}

std::optional<Value> callSpecialMember(const FrameworkCall &C) {
  const Invocation &Call = C.Call;
  const Function &F = *Call.Target;
  const Type *T =
      Call.ThisType && Call.ThisType->container() ? Call.ThisType : F.Self;
  if (!Call.This.T || !T || !T->container() ||
      !T->container()->Row->isOfFramework())
    return std::nullopt;
  if (F.Is == Function::Constructor)
    return constructObject(C, *T);
  if (F.Is == Function::Destructor) {
    if (T->is(Shape::Array))
      addOwners(C.Mem, Call.This, -1, Call.At);
    else if (T->is(Shape::Guard))
      leaveGuard(C, C.describe(C.Operands[0]));
    return Call.This;
  }
  if (F.Does != api::Operation::Assign || F.Performs == api::Action::Modify ||
      C.Operands.size() != 2 || !C.Operands[1].isDescribed())
    return std::nullopt;
  if (T->isFrameworkArray())
    return assignArray(C, *T);
  C.All.write(Call.This, C.describe(C.Operands[1]));
  return Call.This;
}

} // namespace gputidy::flow
