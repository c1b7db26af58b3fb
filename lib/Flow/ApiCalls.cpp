#include "Flow/ApiCalls.h"
#include "Device/Side.h"
#include "Flow/Lanes.h"
#include "Flow/Launches.h"
#include "Flow/Operators.h"
#include "Flow/UnknownCalls.h"
#include "llvm/Support/SaveAndRestore.h"
#include <cmath>

using namespace clang;

namespace gputidy {

using api::Effect;
using api::Role;

// cudaLimitMallocHeapSize and CU_LIMIT_MALLOC_HEAP_SIZE.
constexpr int64_t HeapLimit = 2;

static void pin(const ApiCall &C) {
  const bool Registers = C.Row.Does == Effect::Register;
  C.I.M.forEachPlace(C.Call.Arguments[0].T, [&](Place At) {
    if (!Registers)
      C.I.M.withdraw(*At.In, EarlyRelease::Unregistered, C.Call.At, true);
    At.In->serveGpu();
    for (Object *Alike = At.In; Alike; Alike = Alike->Like)
      Alike->EverRegistered = true;
    C.I.M.modify(*At.In).Registered = Registers;
  });
  if (!Registers)
    C.I.M.wait({});
}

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

static Value createHandle(const ApiCall &C) {
  Object Handle;
  Handle.Origin = C.Call.At;
  const Value *Flags = C[Role::StreamFlags];
  Handle.IsNonBlocking =
      Flags && Flags->T->isConstant() && (Flags->T->Constant & 1) != 0;
  return C.yield({C.I.M.create(Handle, Fresh::Unknown)->Address});
}

static void order(const ApiCall &C) {
  const Lane Leader = C.lane();
  Lane::Sort Follower = Lane::Queue;
  if (Leader.Kind == Lane::Stream || Leader.Kind == Lane::Event)
    Follower = Leader.Kind == Lane::Stream ? Lane::Event : Lane::Stream;
  C.I.M.order(Leader, C.lane(Role::Follower, Follower));
}

static void setLimit(const ApiCall &C) {
  State &Now = C.I.M.Now;
  const Term *Which = C[Role::Limit]->T;
  if (!Which->isConstant()) {
    Now.HeapLimit = C.I.Terms.symbol();
  } else if (Which->is(HeapLimit) && Now.HeapUser) {
    C.I.M.record(LateHeapLimit{C.Call.At, Now.HeapUser});
  } else if (Which->is(HeapLimit)) {
    Now.HeapLimit = C.size().Bytes;
    Now.HeapLimitLoc = C.Call.At.Loc;
  }
}

static Value getLimit(const ApiCall &C) {
  const Term *Limit = C.I.M.Now.HeapLimit;
  if (Limit->isUndefined())
    Limit = C.I.Terms.constant(static_cast<int64_t>(C.I.U.Options.HeapSize));
  return C.yield(C[Role::Limit]->T->is(HeapLimit)
                     ? Value{Limit}
                     : C.I.unknown(C.I.Context.getSizeType()));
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
    if (const std::optional<double> X = A.T->real())
      return {I.Terms.real(C.Row.Does == Effect::Floor ? std::floor(*X)
                                                       : std::ceil(*X))};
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
  case Effect::Register:
  case Effect::Unregister:
    pin(C);
    break;
  case Effect::Alias:
    return alias(C);
  case Effect::CreateHandle:
    return createHandle(C);
  case Effect::Wait:
    if (!I.Device)
      I.M.wait(C.lane());
    return Row.is(api::Asks) ? I.result(Call) : libraryResult(I, Call);
  case Effect::Order:
    order(C);
    break;
  case Effect::BeginCapture:
  case Effect::EndCapture:
    I.M.Now.Capturing = Row.Does == Effect::BeginCapture;
    return C[Role::Out] ? C.yield(I.unknownAddress()) : libraryResult(I, Call);
  case Effect::LaunchGraph:
    I.M.launchGraph();
    break;
  case Effect::SetDefaultQueue:
    I.M.SetsDefaultQueue = true;
    break;
  case Effect::SetLimit:
    setLimit(C);
    break;
  case Effect::GetLimit:
    return getLimit(C);
  case Effect::SetDevice:
    I.M.Now.CurrentDevice =
        Call.Arguments.empty() ? nullptr : Call.Arguments[0].T;
    break;
  case Effect::SwitchAccDevice:
    I.M.switchAccDevice();
    break;
  case Effect::Reset:
    I.M.resetDevice(Call.At, Row.Name);
    break;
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
  case Effect::Barrier:
    if (I.Device)
      ++I.Device->Phase;
    break;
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
    runUnknownCode(I, Call, /*SeesStatics=*/true);
    break;
  case Effect::None:
  case Effect::Transparent:
    break;
  }
  return libraryResult(I, Call);
}

} // namespace gputidy
