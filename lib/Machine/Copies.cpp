// Copies and fills by library functions.

#include "Machine/LibraryCall.h"

using namespace llvm;

namespace gputidy {

using api::Role;

static const Term *spanOf(const LibraryCall &C, const ByteCount &Size,
                          Role Pitch) {
  if (!C[Role::Rows])
    return Size.Bytes;
  const Machine &M = C.M;
  const Term *Gaps = M.Terms.add(C[Role::Rows]->T, -1);
  return C[Pitch] ? M.Terms.add(M.Terms.multiply(Gaps, C[Pitch]->T), Size.Bytes)
                  : nullptr;
}

Transfer LibraryCall::describeTransfer(const Buffer &To,
                                       const Buffer &From) const {
  const LibraryCall &C = *this;
  Transfer Copy = {At,
                   Row.Name,
                   To,
                   std::nullopt,
                   size(),
                   C[Role::Rows] ? C[Role::Rows]->T : nullptr,
                   !Row.is(api::Libc) || M.Device,
                   M.known(),
                   M.Within};
  if (Row.Does == api::Effect::Copy)
    Copy.From = From;
  Copy.ToSpan = spanOf(C, Copy.Size, Role::ToPitch);
  Copy.FromSpan = spanOf(C, Copy.Size, Role::FromPitch);
  Copy.ToIsSymbol = C[Role::ToSymbol] != nullptr;
  Copy.FromIsSymbol = C[Role::FromSymbol] != nullptr;
  Copy.ToIsNewer = To.Start && From.Start &&
                   M.Storage.contents(*To.Start.In).lastWritten() >
                       M.Storage.contents(*From.Start.In).lastWritten();
  Copy.Time = M.Out.tick();
  if (Row.is(api::ToDevice) || Row.is(api::ToHost))
    Copy.Kind = {Row.is(api::ToDevice), Row.is(api::FromDevice)};
  // cudaMemcpyKind counts host to host, host to device, device to host, and so
  // on.
  const Value *Kind = C[Role::Kind];
  const int64_t Number =
      Kind ? M.known().resolve(Kind->T)->constant().value_or(-1) : -1;
  if (Number >= 0 && Number < 4)
    Copy.Kind = {(Number & 1) != 0, (Number & 2) != 0};
  return Copy;
}

/// Accounts for the use of one end by a call of the GPU runtime.
static void useOnGpu(Machine &M, const Transfer &Copy, const Buffer &End,
                     const NamedQueue *Queue) {
  Object &Block = *End.Start.In;
  const bool Writes = &End == &Copy.To;
  Block.serveGpu();
  if (M.Device ||
      !M.Life.checkAlive(Block, End.site(Copy.At), FreedUse::ByCall))
    return;
  if (Writes && Copy.From)
    Block.FilledAt = Copy.At;
  if (Copy.Kind && Copy.From && End.Memory.Is == Space::Unknown) {
    const bool OnDevice = Writes ? Copy.Kind->ToDevice : Copy.Kind->FromDevice;
    // Managed memory fits the device's end too, and a member may hold either
    // kind.
    if (!OnDevice || Block.Address->Kind != TermKind::Opaque ||
        !M.Out.Source.AllocatesManagedMemory)
      M.Gpu.showSpace(Block, {OnDevice ? Space::Device : Space::Host,
                              M.Out.keep(End.site(Copy.At))});
  }
  if (M.Storage.spaceOf(Block).Is > Space::Managed)
    return;
  const Touch Use = {Copy.extentOf(End), Writes};
  const bool IsAcc = Copy.Function.starts_with("acc_");
  M.Work.queueUse(
      Queue, Block, Use,
      {Copy.At, IsAcc ? QueuedUse::AccTransfer : QueuedUse::CudaCopy, ""},
      &Pending::NeedsHost);
  M.Work.noteHostUse(Block, Use, Copy.At, End.Text);
}

/// Such a copy is done when its call returns, also if that is asynchronous.
static bool staysOnHost(const Transfer &Copy) {
  if (Copy.Kind)
    return Copy.From && !Copy.Kind->ToDevice && !Copy.Kind->FromDevice;
  return Copy.From && all_of(Copy.ends(), [](const Buffer *End) {
           return isPageable(End->Memory.Is) || End->Memory.Is == Space::Pinned;
         });
}

void carryOut(Machine &M, const api::Function &Row, const Transfer &Copy,
              const std::optional<NamedQueue> &Queue) {
  M.record(Copy);
  const NamedQueue Default = M.Gpu.stream();
  if (Row.is(api::Blocks) && !M.Device)
    M.Work.wait(Row.is(api::Serializes) ? QueueId() : Default.On);
  // cudaMemset is ordered like work on the default stream.
  const NamedQueue *On = Queue ? &*Queue : nullptr;
  if (!On && !Copy.From && Copy.OnGpu)
    On = &Default;
  if (On)
    M.Work.order(On->On, On->On);
  const auto Ends = Copy.ends();
  for (const Buffer *End : reverse(Ends)) {
    if (End->Start && Copy.OnGpu)
      useOnGpu(M, Copy, *End, On);
    else if (End->Start)
      M.Work.touchOnHost(*End->Start.In, {Copy.extentOf(*End), End == &Copy.To},
                         End->site(Copy.At), End->Text, Row.Name);
  }
  if (Queue && !M.now().Runtime.Capturing && staysOnHost(Copy))
    M.Work.wait(Queue->On);
  if (On == &Default && Copy.To.Start)
    M.Work.drop(Copy.To.Start.In, &Pending::NeedsHost);
}

} // namespace gputidy
