// Library objects that keep a function of the user's, and run it later.

#include "Flow/Library/Containers.h"
#include "Flow/Library/UnknownCalls.h"

using namespace llvm;

namespace gputidy::flow {

const Term *keepCallable(const Invocation &Call, size_t Index) {
  Memory &Mem = Call.Mem;
  const Type &T = Call.type(Index);
  const Function *Target = nullptr;
  if (T.Is == Type::Procedure || T.isPointerTo(Type::Procedure))
    Target = Mem.functionAt(Call.scalar(Index));
  else if (T.callOperators().size() == 1 && T.Class->IsCopiedAsBytes)
    Target = T.callOperators()[0];
  if (!Target || Call.M.Device)
    return nullptr;
  Object &Copy = Mem.newLocal(T, "", {}, nullptr, Space::HostHeap);
  if (T.Class)
    Mem.copy({Copy.Address}, Call.Arguments[Index], Mem.sizeOf(T), T.Layout);
  // It may be run out of sight too.
  Call.M.Life.untrackHeld(Copy);
  Mem.Callables[Copy.Address] = {Target};
  return Copy.Address;
}

/// What a parameter gets for an argument of the type From.
static Value adapt(Memory &Mem, const Value &Given, const Type &From,
                   const Type &To) {
  const Type &Wanted = To.value();
  const bool IsAlike = Wanted.isSameAs(&From.value()) ||
                       (Wanted.isPointer() && From.value().isPointer()) ||
                       (Wanted.isInteger() && From.value().isInteger());
  if (!IsAlike) {
    escape(Mem, Given);
    return Mem.unknown(To);
  }
  if (Wanted.isAggregate() || From.isReference() == To.isReference())
    return Given;
  if (From.isReference())
    return Mem.read(Given, *From.Inner->Layout);
  const Value Copy = {Mem.newLocal(Wanted, "", {}).Address};
  Mem.write(Copy, *Wanted.Layout, Given);
  return Copy;
}

Value runCallable(const Invocation &Call, const Term *Kept,
                  ArrayRef<std::pair<Value, const Type *>> Arguments) {
  Invocation Run = Call.inner(Call.Mem.Callables.lookup(Kept).Target);
  if (Run.Target->Is != Function::Free)
    Run.This = {Kept};
  if (Run.Target->Result->Is == Type::Struct)
    Run.ResultAddress = Call.Mem.unknownAddress();
  for (const auto [Given, Parameter] : zip(Arguments, Run.Target->Parameters))
    Run.Arguments.emplace_back(
        adapt(Call.Mem, Given.first, *Given.second, *Parameter->Is));
  return Call.By.call(Run);
}

const Term *heldBy(const Handle &Self) {
  const Term *Kept = Self.Mem.M.known().resolve(Self.pointer().T);
  return Self.Mem.Callables.contains(Kept) ? Kept : nullptr;
}

bool holdFunction(const Handle &Self, const Invocation &Call) {
  if (Call.Arguments.size() != 1)
    return false;
  const bool IsCopy = Call.type(0).isSameAs(&Self.Is);
  const Term *Kept =
      IsCopy ? heldBy(Self.sibling(Call.Arguments[0])) : keepCallable(Call, 0);
  // Copies may share the captures only if those cannot change.
  const Type *Captures = Kept ? Call.Mem.Callables[Kept].Target->Self : nullptr;
  if (!Kept || (IsCopy && Captures && !Captures->IsConst))
    return false;
  Self.setPointer({Kept});
  return true;
}

std::optional<Value> callFunctionObject(const Handle &Self,
                                        const Invocation &Call) {
  const Function &F = *Call.Target;
  if (F.Is == Function::Constructor || F.Does == api::Operation::Assign)
    return holdFunction(Self, Call) ? std::optional(Self.Address)
                                    : std::nullopt;
  const Term *Kept = heldBy(Self);
  if (Kept && F.Does == api::Operation::IsSet)
    return Value{Call.Terms.boolean(true)};
  if (!Kept || F.Does != api::Operation::Run)
    return std::nullopt;
  SmallVector<std::pair<Value, const Type *>> Arguments;
  for (const auto [Given, Parameter] : zip(Call.Arguments, F.Parameters))
    Arguments.emplace_back(Given, Parameter->Is);
  const Type &Yields = *Call.Mem.Callables[Kept].Target->Result;
  const Value Result = runCallable(Call, Kept, Arguments);
  if (Yields.isAggregate() || F.Result->isAggregate() ||
      F.Result->Is == Type::Void) {
    Call.M.Life.untrack(Result.T);
    return Call.result();
  }
  return adapt(Call.Mem, Result, Yields, *F.Result);
}

} // namespace gputidy::flow
