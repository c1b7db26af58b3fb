#include "Flow/ApiCalls.h"
#include "Device/Side.h"
#include "Flow/Launches.h"
#include "Flow/Operators.h"
#include "Flow/UnknownCalls.h"
#include "llvm/Support/SaveAndRestore.h"
#include <cmath>

using namespace clang;

namespace gputidy {

using api::Effect;
using api::Role;

constexpr Cause Callback = {Reason::Unsupported, "a thread or a callback"};

static Value alias(const ApiCall &C) {
  if (C[Role::FromSymbol])
    noteSymbol(C, Role::FromSymbol);
  const Value &Address = C.Call.Arguments[1];
  const Place At = C.I.M.locate(Address.T);
  if (!At || (C[Role::FromSymbol] && At.In->Where != Space::DeviceGlobal))
    return C.yield(C.I.unknownAddress());
  At.In->HasDeviceAddress = true;
  // Host memory has such an address only if it is page-locked.
  C.I.M.modify(*At.In).Registered |= !C[Role::FromSymbol];
  return C.yield({Address.T});
}

static Value atomic(const ApiCall &C) {
  Interpreter &I = C.I;
  const Value Old = I.result(C.Call);
  if (!I.Device || !C.Call.E)
    return Old;
  const llvm::SaveAndRestore Ordered(I.Device->InAtomic, true);
  I.write(*C[Role::Pointer], I.Layouts[C.Call.E->getType()], Old,
          C.written(Role::Pointer));
  I.Device->MayHoldLock |= C.Row.is(api::Locks);
  return Old;
}

static Value accessWithHint(const ApiCall &C) {
  Interpreter &I = C.I;
  const QualType T =
      C.Call.Target->getParamDecl(0)->getType()->getPointeeType();
  const Value &Address = *C[Role::Pointer];
  const Expr *E = C.written(Role::Pointer);
  const Value *Stored = C[Role::Filler];
  if (T.isNull() || !E)
    return callUnknown(I, C.Call);
  if (!Stored && I.Device)
    I.poll();
  if (!Stored && !isAggregate(T))
    return I.read(Address, I.Layouts[T], E);
  if (!Stored && C.Call.ResultAddress.T)
    I.copy(C.Call.ResultAddress, Address, I.sizeOf(T), &I.Layouts[T], nullptr,
           E);
  else if (Stored && isAggregate(T))
    I.copy(Address, *Stored, I.sizeOf(T), &I.Layouts[T], E, nullptr);
  else if (Stored)
    I.write(Address, I.Layouts[T], *Stored, E);
  return C.Call.ResultAddress.T ? C.Call.ResultAddress : I.result(C.Call);
}

static Value compute(const ApiCall &C) {
  Interpreter &I = C.I;
  const QualType T = C.Call.Target->getReturnType();
  const Value &A = C.Call.Arguments.front();
  const Value &B = C.Call.Arguments.back();
  if (C.Row.Does == Effect::Ceiling || C.Row.Does == Effect::Floor) {
    if (const std::optional<double> X = A.T->real();
        X && C.Row.Does == Effect::Floor)
      return {I.Terms.real(std::floor(*X))};
    if (const Term *Whole =
            C.Row.Does == Effect::Ceiling ? roundUp(I.Terms, A.T) : nullptr)
      return {Whole};
  } else if (T->isIntegerType() && C.Row.Does == Effect::Product) {
    return applyOperator(I, BO_Mul, A, B, T);
  } else if (T->isIntegerType()) {
    const Value Less = applyOperator(I, BO_LT, A, B, T);
    return C.Row.Does == Effect::Minimum ? choose(I.Terms, Less.T, A, B)
                                         : choose(I.Terms, Less.T, B, A);
  }
  return callUnknown(I, C.Call);
}

/// Whether the call has all the arguments that cannot be left out. A function
/// of the user's may have the name of a row and other parameters.
static bool isComplete(const ApiCall &C) {
  return llvm::all_of(C.Row.Roles,
                      [&](Role Needed) {
                        return Needed == Role::Other ||
                               Needed == Role::Stream ||
                               Needed == Role::Offset || Needed == Role::Kind ||
                               C[Needed];
                      }) &&
         (!C.Call.Arguments.empty() || C.Row.Does < Effect::OnDevice ||
          C.Row.Does > Effect::Floor);
}

Value callApi(Interpreter &I, const api::Function &Row,
              const Invocation &Call) {
  const Invocation &Plain = Row.is(api::Packed) ? unpack(I, Row, Call) : Call;
  const ApiCall C(I, Row, Plain);
  if (!isComplete(C))
    return callUnknown(I, Call);
  switch (Row.Does) {
  case Effect::Allocate:
    return Call.Target->isReservedGlobalPlacementOperator()
               ? Call.Arguments.back()
               : allocate(C);
  case Effect::Release:
    release(C);
    break;
  case Effect::Copy:
  case Effect::Fill:
    return transfer(C);
  case Effect::Alias:
    return alias(C);
  case Effect::RunBody:
    runBody(C);
    break;
  case Effect::Launch:
    launchKernel(C);
    break;
  case Effect::Map:
  case Effect::Unmap:
  case Effect::DeviceAddress:
  case Effect::Attach:
  case Effect::Update:
    return moveAccData(C);
  case Effect::IsPresent:
    return {C.isPresent()};
  case Effect::Atomic:
    return atomic(C);
  case Effect::Load:
  case Effect::Store:
    return accessWithHint(C);
  case Effect::OnDevice:
    if (const auto *Test = dyn_cast_or_null<CallExpr>(Call.E))
      if (const std::optional<bool> Holds = targetTest(*Test, I.Device))
        return {I.Terms.boolean(*Holds)};
    break;
  case Effect::Identity:
    return Call.Arguments[0];
  case Effect::SameType:
    if (Call.This.T->isConstant() && Call.Arguments[0].T->isConstant())
      return {I.Terms.boolean((Call.This.T == Call.Arguments[0].T) ==
                              Row.Name.ends_with("=="))};
    break;
  case Effect::Product:
  case Effect::Minimum:
  case Effect::Maximum:
  case Effect::Ceiling:
  case Effect::Floor:
    return compute(C);
  case Effect::RunsUserCode:
    I.M.unfollowed(&Callback, {},
                   [&] { runUnknownCode(I, Call, /*SeesStatics=*/true); });
    break;
  default:
    if (const Value Made = C.steerRuntime(); Made.T)
      return C.yield(Made);
    if (Row.is(api::Asks))
      return I.result(Call);
  }
  return libraryResult(I, Call);
}

} // namespace gputidy
