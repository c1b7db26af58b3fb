#include "Machine/LibraryCall.h"
#include "Machine/PresentTable.h"
#include "Model/Finding.h"

using namespace llvm;

namespace gputidy {

using api::Effect;
using api::Role;

// cudaLimitMallocHeapSize and CU_LIMIT_MALLOC_HEAP_SIZE.
constexpr int64_t HeapLimit = 2;

std::optional<NamedQueue> LibraryCall::queue() const {
  if (!Row.is(api::Async))
    return std::nullopt;
  if (Row.position(Role::Queue))
    return M.Gpu.queue((*this)[Role::Queue], text(Role::Queue));
  return M.Gpu.stream((*this)[Role::Stream], text(Role::Stream));
}

QueueId LibraryCall::queueId(Role Wanted, QueueId::Sort Kind) const {
  const Value *Handle = (*this)[Wanted];
  if (Kind == QueueId::Stream)
    return M.Gpu.stream(Handle).On;
  if (Kind == QueueId::Event)
    return {Kind, Handle ? Handle->T : nullptr};
  const std::optional<NamedQueue> Queue = M.Gpu.queue(Handle);
  return Queue ? Queue->On : QueueId();
}

QueueId LibraryCall::queueId() const {
  if (Row.position(Role::Stream))
    return queueId(Role::Stream, QueueId::Stream);
  if (Row.position(Role::Event))
    return queueId(Role::Event, QueueId::Event);
  return Row.position(Role::Queue) ? queueId(Role::Queue, QueueId::Queue)
                                   : QueueId();
}

void LibraryCall::order() const {
  if (Row.position(Role::LaterStream))
    M.Work.order(queueId(), queueId(Role::LaterStream, QueueId::Stream));
  else if (Row.position(Role::LaterEvent))
    M.Work.order(queueId(), queueId(Role::LaterEvent, QueueId::Event));
  else if (const auto Later = M.Gpu.queue((*this)[Role::LaterQueue]))
    M.Work.order(queueId(), Later->On);
  else
    M.Work.wait(queueId());
}

void LibraryCall::pin() const {
  const bool Registers = Row.Does == Effect::Register;
  M.Storage.forEachPlace((*this)[Role::Pointer]->T, [&](Place Start) {
    if (!Registers)
      M.Work.withdraw(*Start.In, EarlyRelease::Unregistered, At, true);
    Start.In->serveGpu();
    for (Object *Alike = Start.In; Alike; Alike = Alike->Like)
      Alike->EverRegistered = true;
    M.Gpu.setRegistered(*Start.In, Registers);
  });
  if (!Registers)
    M.Work.wait({});
}

void LibraryCall::setLimit() const {
  const Term *Which = (*this)[Role::Limit]->T;
  if (!Which->isConstant())
    M.Gpu.forgetHeapLimit();
  else if (Which->is(HeapLimit))
    M.Gpu.setHeapLimit(size().Bytes, At);
}

Value LibraryCall::steerRuntime() const {
  const LibraryCall &C = *this;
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
    return {M.Storage.create(Handle, Fresh::Unknown)->Address};
  }
  case Effect::Wait:
    if (!M.Device)
      M.Work.wait(queueId());
    break;
  case Effect::Order:
    order();
    break;
  case Effect::BindQueue:
    if (C[Role::Queue] && C[Role::Stream])
      M.Gpu.bindQueue(*C[Role::Queue], *C[Role::Stream]);
    break;
  case Effect::BeginCapture:
  case Effect::EndCapture:
    M.Gpu.setCapturing(Row.Does == Effect::BeginCapture);
    return {C[Role::Out] ? M.Terms.symbol({{}, 0, Pointing::Unknown})
                         : nullptr};
  case Effect::LaunchGraph:
    M.Life.launchGraph();
    break;
  case Effect::SetDefaultQueue:
    M.Gpu.setDefaultQueue();
    break;
  case Effect::SetDefaultStream:
    M.Work.wait({});
    M.Gpu.setDefaultStream();
    break;
  case Effect::SetLimit:
    setLimit();
    break;
  case Effect::GetLimit:
    if (!C[Role::Limit]->T->is(HeapLimit))
      return {M.Terms.symbol({Interval::atLeast(0), M.Foreign})};
    return {M.now().Runtime.HeapLimit->isUndefined()
                ? M.Terms.constant(static_cast<int64_t>(M.Options.HeapSize))
                : M.now().Runtime.HeapLimit};
  case Effect::SetDevice:
    M.Gpu.setDevice(C[Role::Other] ? C[Role::Other]->T : nullptr);
    break;
  case Effect::SwitchAccDevice:
    M.Gpu.switchAccDevice();
    break;
  case Effect::Reset:
    M.Life.resetDevice(At, Row.Name);
    break;
  case Effect::DropContext:
    M.Life.dropContext();
    break;
  case Effect::Barrier:
    if (M.Device)
      M.Device->passBarrier();
    break;
  default:
    break;
  }
  return {};
}

Object *LibraryCall::allocateBlock(Space Where) const {
  Object *Block =
      M.Life.allocate(Where, Row.Kin, size(), Row.Name, At,
                      Row.is(api::Zeroes) ? Fresh::Zeroed : Fresh::Undefined);
  Block->IsStreamOrdered = Row.is(api::Async);
  return Block;
}

const Term *LibraryCall::isPresent() const {
  return PresentTable(M, std::nullopt)
      .holds({*(*this)[Role::Pointer], size().Bytes, At});
}

void LibraryCall::release(const Release &Call) const {
  const Value &Pointer = *(*this)[Role::Pointer];
  // cudaFree is documented to wait for the device; cudaFreeHost only does so.
  const bool IsPinned = Row.Where == Space::Pinned;
  if (Row.is(api::Blocks) && !IsPinned && !M.Device)
    M.Work.wait({});
  if (Row.is(api::Async))
    M.Storage.forEachPlace(Pointer.T, [&](Place Start) {
      M.Work.drop(Start.In, &Pending::NeedsHost);
    });
  M.Life.release(Pointer, Call);
  if (IsPinned)
    M.Work.wait({});
}

void LibraryCall::moveAccData() const {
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
  if (const Place Host = M.Storage.locate(Data.Start.T); Host && Given) {
    Host.In->HasDeviceAddress = true;
    if (const Place Copy = M.Storage.locate(Given->T)) {
      Copy.In->CopyOf = Host.In;
      Copy.In->Untracked = true;
    }
  }
}

} // namespace gputidy
