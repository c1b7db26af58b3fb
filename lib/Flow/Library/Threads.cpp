// Threads of the host. From its start on, a thread may have changed whatever it
// can reach. Its code is run where it is joined.

#include "Flow/Library/ApiCall.h"
#include "Flow/Library/Containers.h"
#include "Flow/Library/UnknownCalls.h"

using namespace llvm;

namespace gputidy::flow {

/// The struct that `std::ref` has wrapped in T; else null.
static const Type *referredBy(const Type &T) {
  if (!T.Class || !api::wrapsReference(T.Layout->Name))
    return nullptr;
  for (const Member &Next : T.Class->Members)
    if (Next.Is->isPointerTo(Type::Struct))
      return Next.Is->Inner;
  return nullptr;
}

/// Starts the function that is argument First, with those after it. Null if it
/// is not followed; else as keepCallable.
static const Term *start(const Invocation &Call, size_t First) {
  const Term *Kept =
      First < Call.Arguments.size() ? keepCallable(Call, First) : nullptr;
  if (!Kept)
    return nullptr;
  Callable Body = Call.Mem.Callables[Kept];
  Body.Releases = Call.M.Out.all<Release>().size();
  for (size_t Index = First + 1; Index < Call.Arguments.size(); ++Index) {
    const Type &T = Call.type(Index);
    if (const Type *Referred = referredBy(T))
      Body.Arguments.emplace_back(
          Call.Mem.read(Call.Arguments[Index], Call.Mem.AddressLayout),
          Referred);
    else
      Body.Arguments.emplace_back(
          T.isAggregate() ? Call.Mem.unknownAddress() : Call.scalar(Index), &T);
  }
  // It gets copies of numbers and pointers, and cannot reach what holds it.
  Invocation Run = Call.inner(nullptr);
  for (size_t Index = First; Index < Call.Arguments.size(); ++Index)
    Run.Arguments.emplace_back(Call.type(Index).isAggregate()
                                   ? Value(Call.Arguments[Index])
                                   : Call.scalar(Index));
  Call.Mem.Callables[Kept] = std::move(Body);
  Call.M.Unseen.unfollowed(&Callback, {},
                           [&] { runUnknownCode(Run, /*SeesStatics=*/true); });
  return Kept;
}

static bool join(const Invocation &Call, const Term *Kept) {
  Machine &M = Call.M;
  const Callable Body = Call.Mem.Callables.lookup(Kept);
  // A release in between may have waited for the thread in some other way.
  if (!Body.Target || Body.Releases != M.Out.all<Release>().size())
    return false;
  M.Order.wait({});
  // Each thread has a current device of its own.
  M.Gpu.doubtDevice();
  M.Life.untrack(runCallable(Call, Kept, Body.Arguments).T);
  M.Gpu.doubtDevice();
  return true;
}

bool holdThread(const Handle &Self, const Invocation &Call) {
  const bool Moves =
      Call.Arguments.size() == 1 && Call.type(0).isSameAs(&Self.Is);
  const Term *Kept =
      Moves ? heldBy(Self.sibling(Call.Arguments[0])) : start(Call, 0);
  if (!Kept)
    return false;
  if (Moves)
    Self.sibling(Call.Arguments[0]).setPointer({Call.Terms.constant(0)});
  Self.setPointer({Kept});
  return true;
}

std::optional<Value> callThread(const Handle &Self, const Invocation &Call) {
  const Function &F = *Call.Target;
  if (F.Is == Function::Constructor || F.Does == api::Operation::Assign)
    return holdThread(Self, Call) ? std::optional(Self.Address) : std::nullopt;
  // `get` of a future waits too, and so do the destructors that do not abort.
  const bool Joins = F.Is == Function::Destructor ||
                     F.Does == api::Operation::Run ||
                     F.Does == api::Operation::Begin;
  if (!Joins || !join(Call, heldBy(Self)))
    return std::nullopt;
  Self.setPointer({Call.Terms.constant(0)});
  return Call.result();
}

std::optional<Value> callThreadFunction(const ApiCall &C) {
  const Invocation &Call = C.Call;
  if (const Value *Thread = C[api::Role::Pointer]) {
    if (!join(Call, C.M.known().resolve(Thread->T)))
      return std::nullopt;
    C.Mem.forget(Call.Arguments.back(), nullptr);
    return Call.result();
  }
  // `std::async` may be given a policy first.
  const Value Holder =
      C[api::Role::Out] ? *C[api::Role::Out] : Call.ResultAddress;
  const Term *Kept =
      Holder.T && !Call.This.T
          ? start(Call, C.Row.position(api::Role::Body)
                            .value_or(Call.type(0).isIntegerOrEnum() ? 1 : 0))
          : nullptr;
  if (!Kept)
    return std::nullopt;
  const Value Result = Call.result();
  C.Mem.write(Holder, C.Mem.AddressLayout, {Kept});
  return Result;
}

} // namespace gputidy::flow
