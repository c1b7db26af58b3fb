#include "Flow/ApiCalls.h"
#include "Device/Side.h"
#include "Flow/AccData.h"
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

/// The stream or queue that an asynchronous call is put on.
static std::optional<NamedLane> queueOf(const ApiCall &C) {
  if (!C.Row.is(api::Async))
    return std::nullopt;
  if (C.Row.position(Role::Queue))
    return accQueue(C.I, C[Role::Queue], C.written(Role::Queue));
  return cudaStream(C.I, C[Role::Stream], C.written(Role::Stream));
}

static Value allocate(const ApiCall &C) {
  Interpreter &I = C.I;
  const Value *Old = C[Role::Pointer];
  const Value *Pitch = C[Role::PitchOut];
  const Space Where =
      I.Device && C.Row.Where == Space::Device ? Space::HostHeap : C.Row.Where;
  Object *Block =
      I.allocate(Where, C.size(), C.Row.Name, C.Call.At,
                 C.Row.is(api::Zeroes) ? Fresh::Zeroed : Fresh::Undefined);
  if (Pitch && C[Role::Rows]) {
    const Term *Bytes = I.Terms.symbol({Interval::atLeast(1)});
    I.write(*Pitch, I.Layouts.count(), {Bytes}, nullptr);
    Block->Size = I.Terms.multiply(Bytes, C[Role::Rows]->T);
  }
  if (Old) {
    I.copy({Block->Address}, *Old, nullptr, nullptr, nullptr, nullptr);
    I.release(*Old, EarlyRelease::Freed, C.Call.At);
  }
  if (const Value *Out = C[Role::Out]; Out && !C[Role::Bytes])
    I.forget(*Out, nullptr);
  return C.yield({Block->Address});
}

static void release(const ApiCall &C) {
  // cudaFree is documented to wait for the device; cudaFreeHost is not.
  const bool IsPinned = C.Row.Where == Space::Pinned;
  if (C.Row.is(api::Blocks) && !IsPinned && !C.I.Device)
    C.I.M.wait({});
  if (!C.Row.is(api::Async) && C[Role::Pointer])
    C.I.release(*C[Role::Pointer], EarlyRelease::Freed, C.Call.At, IsPinned);
  if (IsPinned)
    C.I.M.wait({});
}

/// One end of a copy. Its address is unknown if the call has no such argument.
static std::pair<Buffer, Value> endOf(const ApiCall &C, Role Plain,
                                      Role Symbol) {
  const Role Which = C[Symbol] ? Symbol : Plain;
  Buffer End = C.buffer(Which);
  Value Address = C[Which] ? *C[Which] : C.I.unknownAddress();
  if (Which == Symbol && C[Role::Offset]) {
    Address.T = C.I.Terms.add(Address.T, C[Role::Offset]->T);
    End.Start = C.I.M.locate(Address.T);
  }
  return {End, Address};
}

static Value transfer(const ApiCall &C) {
  Interpreter &I = C.I;
  const bool IsCopy = C.Row.Does == Effect::Copy;
  const auto [To, Target] = endOf(C, Role::To, Role::ToSymbol);
  const auto [From, Source] = endOf(C, Role::From, Role::FromSymbol);
  const ByteCount Size = C.size();
  const bool HasRows = C[Role::Rows] != nullptr;
  const bool OnGpu = !C.Row.is(api::Libc) || I.Device;
  if (C.Row.is(api::Blocks) && !I.Device)
    I.M.wait(cudaStream(I, nullptr, nullptr).On);
  I.M.record(Transfer{C.Call.At, C.Row.Name, To,
                      IsCopy ? std::optional(From) : std::nullopt, Size,
                      HasRows, OnGpu, I.M.Now.Known});

  const std::optional<NamedLane> Queue = queueOf(C);
  for (Object *Block : {To.Start.In, From.Start.In}) {
    for (Object *Alike = Block; Alike && OnGpu; Alike = Alike->Like)
      Alike->ServesGpu = true;
    if (Block && Queue && !I.Device && Block->Where <= Space::Managed)
      queueOnHostMemory(I, *Queue, *Block,
                        Queue->On.Kind == Lane::Queue ? QueuedUse::AccTransfer
                                                      : QueuedUse::CudaCopy,
                        C.Call.At);
  }
  if (IsCopy && !HasRows)
    I.copy(Target, Source, Size.Bytes, From.Element, C.written(Role::To),
           C.written(Role::From));
  else if (To.Start && !I.Device && !HasRows && C.Call.Arguments[1].T->is(0))
    I.M.zero(To.Start, Size.Bytes);
  else
    I.forget(Target, HasRows ? nullptr : Size.Bytes);
  return C.Row.is(api::Libc) ? Target : libraryResult(I, C.Call);
}

static void pin(const ApiCall &C) {
  const bool Registers = C.Row.Does == Effect::Register;
  C.I.M.forEachPlace(C.Call.Arguments[0].T, [&](Place At) {
    if (!Registers)
      C.I.M.withdraw(*At.In, EarlyRelease::Unregistered, C.Call.At, true);
    At.In->ServesGpu = true;
    C.I.M.modify(*At.In).Registered = Registers;
  });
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

static void moveAccData(const ApiCall &C) {
  const Buffer Host = C.buffer(Role::Pointer);
  const ByteCount Size = C.size();
  C.I.M.record(Transfer{C.Call.At, C.Row.Name, Host, std::nullopt, Size, false,
                        true, C.I.M.Now.Known});
  const Section Data = {*C[Role::Pointer], Size.Bytes, C.Call.At};
  AccData Table(C.I, queueOf(C));
  if (C.Row.Does == Effect::Map)
    Table.enter(Data, C.Row.is(api::Transfers));
  else if (C.Row.Does == Effect::Unmap)
    Table.exit(Data, C.Row.is(api::Transfers), C.Row.is(api::Finalizes));
  else
    Table.update(Data);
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

static Value compute(const ApiCall &C) {
  Interpreter &I = C.I;
  const QualType T = C.Call.Target->getReturnType();
  const Value &A = C.Call.Arguments.front();
  const Value &B = C.Call.Arguments.back();
  if (C.Row.Does == Effect::Ceiling || C.Row.Does == Effect::Floor) {
    if (const std::optional<double> X = A.T->real())
      return {I.Terms.real(C.Row.Does == Effect::Floor ? std::floor(*X)
                                                       : std::ceil(*X))};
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
                               Needed == Role::Offset || C[Needed];
                      }) &&
         (!C.Call.Arguments.empty() || C.Row.Does < Effect::OnDevice ||
          C.Row.Does > Effect::Floor);
}

Value callApi(Interpreter &I, const api::Function &Row,
              const Invocation &Call) {
  const ApiCall C(I, Row, Call);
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
    return C.yield(Call.Arguments[1]);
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
  case Effect::SetDefaultQueue:
    I.M.SetsDefaultQueue = true;
    break;
  case Effect::SetLimit:
    setLimit(C);
    break;
  case Effect::GetLimit:
    return getLimit(C);
  case Effect::Launch:
    launchKernel(C);
    break;
  case Effect::Map:
  case Effect::Unmap:
  case Effect::Update:
    moveAccData(C);
    break;
  case Effect::Barrier:
    if (I.Device)
      ++I.Device->Phase;
    break;
  case Effect::Atomic:
    return atomic(C);
  case Effect::OnDevice:
    if (const auto *Test = dyn_cast_or_null<CallExpr>(Call.E))
      if (const std::optional<bool> Holds = targetTest(*Test, I.Device))
        return {I.Terms.boolean(*Holds)};
    break;
  case Effect::Identity:
    return Call.Arguments[0];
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
