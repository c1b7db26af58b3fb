#include "Machine/LibraryCall.h"
#include "Machine/Lanes.h"
#include "Machine/PresentTable.h"
#include "Model/Finding.h"

using namespace llvm;

namespace gputidy {

using api::Effect;
using api::Role;

// cudaLimitMallocHeapSize and CU_LIMIT_MALLOC_HEAP_SIZE.
constexpr int64_t HeapLimit = 2;

std::optional<NamedLane> LibraryCall::queue() const {
  if (!Row.is(api::Async))
    return std::nullopt;
  if (Row.position(Role::Queue))
    return accQueue(Run.M, (*this)[Role::Queue], text(Role::Queue));
  return cudaStream(Run.M, (*this)[Role::Stream], text(Role::Stream));
}

Lane LibraryCall::lane(Role Wanted, Lane::Sort Kind) const {
  const Value *Handle = (*this)[Wanted];
  if (Kind == Lane::Stream)
    return cudaStream(Run.M, Handle).On;
  if (Kind == Lane::Event)
    return {Kind, Handle ? Handle->T : nullptr};
  const std::optional<NamedLane> Queue = accQueue(Run.M, Handle);
  return Queue ? Queue->On : Lane();
}

Lane LibraryCall::lane() const {
  if (Row.position(Role::Stream))
    return lane(Role::Stream, Lane::Stream);
  if (Row.position(Role::Event))
    return lane(Role::Event, Lane::Event);
  return Row.position(Role::Queue) ? lane(Role::Queue, Lane::Queue) : Lane();
}

void LibraryCall::order() const {
  Machine &M = Run.M;
  if (Row.position(Role::LaterStream))
    M.order(lane(), lane(Role::LaterStream, Lane::Stream));
  else if (Row.position(Role::LaterEvent))
    M.order(lane(), lane(Role::LaterEvent, Lane::Event));
  else if (const auto Later = accQueue(M, (*this)[Role::LaterQueue]))
    M.order(lane(), Later->On);
  else
    M.wait(lane());
}

void LibraryCall::pin() const {
  Machine &M = Run.M;
  const bool Registers = Row.Does == Effect::Register;
  M.forEachPlace((*this)[Role::Pointer]->T, [&](Place Start) {
    if (!Registers)
      M.withdraw(*Start.In, EarlyRelease::Unregistered, At, true);
    Start.In->serveGpu();
    for (Object *Alike = Start.In; Alike; Alike = Alike->Like)
      Alike->EverRegistered = true;
    M.modify(*Start.In).Registered = Registers;
  });
  if (!Registers)
    M.wait({});
}

void LibraryCall::setLimit() const {
  State &Now = Run.M.Now;
  const Term *Which = (*this)[Role::Limit]->T;
  if (!Which->isConstant()) {
    Now.HeapLimit = Run.Terms.symbol();
  } else if (Which->is(HeapLimit) && Now.HeapUser) {
    Run.M.record(LateHeapLimit{At, Now.HeapUser});
  } else if (Which->is(HeapLimit)) {
    Now.HeapLimit = size().Bytes;
    Now.HeapLimitLoc = At.Loc;
  }
}

Value LibraryCall::steerRuntime() const {
  const LibraryCall &C = *this;
  Machine &M = Run.M;
  switch (Row.Does) {
  case Effect::Register:
  case Effect::Unregister:
    pin();
    break;
  case Effect::CreateHandle: {
    Object Handle;
    Handle.Origin = At;
    const Value *Flags = C[Role::StreamFlags];
    Handle.IsNonBlocking =
        Flags && Flags->T->isConstant() && (Flags->T->Constant & 1) != 0;
    return {M.create(Handle, Fresh::Unknown)->Address};
  }
  case Effect::Wait:
    if (!Run.Device)
      M.wait(lane());
    break;
  case Effect::Order:
    order();
    break;
  case Effect::BindQueue:
    if (C[Role::Queue] && C[Role::Stream])
      bindQueue(M, *C[Role::Queue], *C[Role::Stream]);
    break;
  case Effect::BeginCapture:
  case Effect::EndCapture:
    M.Now.Capturing = Row.Does == Effect::BeginCapture;
    return {C[Role::Out] ? M.Terms.symbol({{}, 0, Pointing::Unknown})
                         : nullptr};
  case Effect::LaunchGraph:
    M.launchGraph();
    break;
  case Effect::SetDefaultQueue:
    M.SetsDefaultQueue = true;
    break;
  case Effect::SetLimit:
    setLimit();
    break;
  case Effect::GetLimit:
    if (!C[Role::Limit]->T->is(HeapLimit))
      return {M.Terms.symbol({Interval::atLeast(0), M.Foreign})};
    return {M.Now.HeapLimit->isUndefined()
                ? M.Terms.constant(static_cast<int64_t>(M.Options.HeapSize))
                : M.Now.HeapLimit};
  case Effect::SetDevice:
    M.Now.CurrentDevice = C[Role::Other] ? C[Role::Other]->T : nullptr;
    break;
  case Effect::SwitchAccDevice:
    M.switchAccDevice();
    break;
  case Effect::Reset:
    M.resetDevice(At, Row.Name);
    break;
  case Effect::DropContext:
    M.dropContext();
    break;
  case Effect::Barrier:
    if (Run.Device)
      ++Run.Device->Phase;
    break;
  default:
    break;
  }
  return {};
}

Object *LibraryCall::allocateBlock(Space Where) const {
  Object *Block =
      Run.allocate(Where, Row.Kin, size(), Row.Name, At,
                   Row.is(api::Zeroes) ? Fresh::Zeroed : Fresh::Undefined);
  Block->IsStreamOrdered = Row.is(api::Async);
  return Block;
}

const Term *LibraryCall::isPresent() const {
  return PresentTable(Run.M, std::nullopt)
      .holds({*(*this)[Role::Pointer], size().Bytes, At});
}

void LibraryCall::release(const Release &Call) const {
  Machine &M = Run.M;
  const Value &Pointer = *(*this)[Role::Pointer];
  // cudaFree is documented to wait for the device; cudaFreeHost only does so.
  const bool IsPinned = Row.Where == Space::Pinned;
  if (Row.is(api::Blocks) && !IsPinned && !Run.Device)
    M.wait({});
  if (Row.is(api::Async))
    M.forEachPlace(Pointer.T, [&](Place Start) {
      M.Now.Queued.drop(Start.In, &Pending::NeedsHost);
    });
  Run.release(Pointer, Call);
  if (IsPinned)
    M.wait({});
}

void LibraryCall::moveAccData() const {
  Machine &M = Run.M;
  const Section Data = {*(*this)[Role::Pointer], size().Bytes, At};
  noteAccData(M, Data, Row.Name, buffer(Role::Pointer), size());
  PresentTable Table(M, queue());
  DataAction Action = {M.Out.text(quoted(Row.Name))};
  Action.Finalizes = Row.is(api::Finalizes);
  if (Row.Does == Effect::Map) {
    Action.CopiesIn = Row.is(api::Transfers);
    Table.enter(Data, Action);
  } else if (Row.Does == Effect::Unmap) {
    Action.CopiesOut = Row.is(api::Transfers);
    Table.exit(Data, Action);
  } else if (Row.Does == Effect::Update) {
    Action.CopiesIn = Row.is(api::ToDevice);
    Action.NeedsPresent = true;
    Table.update(Data, Action);
  }
  // acc_map_data is given the device copy.
  const Value *Given = (*this)[Role::To];
  if (const Place Host = M.locate(Data.Start.T); Host && Given) {
    Host.In->HasDeviceAddress = true;
    if (const Place Copy = M.locate(Given->T)) {
      Copy.In->CopyOf = Host.In;
      Copy.In->Untracked = true;
    }
  }
}

} // namespace gputidy
