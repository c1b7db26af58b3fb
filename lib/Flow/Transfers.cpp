// Copies, fills and OpenACC's data routines.

#include "Device/Spelling.h"
#include "Flow/ApiCalls.h"
#include "Flow/Lanes.h"
#include "Flow/PresentTable.h"
#include "Flow/UnknownCalls.h"
#include "Model/Finding.h"

using namespace clang;

namespace gputidy {

using api::Role;

/// The stream or queue that an asynchronous call is put on.
static std::optional<NamedLane> queueOf(const ApiCall &C) {
  if (!C.Row.is(api::Async))
    return std::nullopt;
  if (C.Row.position(Role::Queue))
    return accQueue(C.I, C[Role::Queue], C.written(Role::Queue));
  return cudaStream(C.I, C[Role::Stream], C.written(Role::Stream));
}

void noteSymbol(const ApiCall &C, Role Which) {
  Interpreter &I = C.I;
  const Expr *Written = C.written(Which);
  const Buffer Given = C.buffer(Which);
  const Object *Behind = nullptr;
  if (Given.Start && Given.Lies.Is == Space::Stack)
    for (const Object *Held : I.M.pointees(*Given.Start.In))
      Behind = Held->Where == Space::DeviceGlobal ? Held : Behind;
  I.M.record(SymbolArgument{
      C.Call.At, C.Row.Name, Given,
      Written &&
          isa<StringLiteral>(
              Written->IgnoreUnlessSpelledInSource()->IgnoreParenCasts()),
      Behind});
}

/// One end of a copy. Its address is unknown if the call has no such argument.
static std::pair<Buffer, Value> endOf(const ApiCall &C, Role Plain,
                                      Role Symbol) {
  Buffer End = C.buffer(C[Symbol] ? Symbol : Plain);
  if (!C[Symbol])
    return {End, C[Plain] ? *C[Plain] : C.I.unknownAddress()};
  noteSymbol(C, Symbol);
  // The call fails on what is no symbol.
  if (End.Lies.Is != Space::DeviceGlobal && End.Lies.Is != Space::Managed)
    return {Buffer(), C.I.unknownAddress()};
  Value Address = *C[Symbol];
  if (C[Role::Offset])
    Address.T = C.I.Terms.add(Address.T, C[Role::Offset]->T);
  End.Start = C.I.M.locate(Address.T);
  return {End, Address};
}

static const Term *spanOf(const ApiCall &C, const ByteCount &Size, Role Pitch) {
  if (!C[Role::Rows])
    return Size.Bytes;
  TermPool &Terms = C.I.Terms;
  const Term *Gaps = Terms.add(C[Role::Rows]->T, -1);
  return C[Pitch] ? Terms.add(Terms.multiply(Gaps, C[Pitch]->T), Size.Bytes)
                  : nullptr;
}

static void readKind(const ApiCall &C, Transfer &Into) {
  if (C.Row.is(api::ToDevice) || C.Row.is(api::ToHost))
    Into.Kind = {C.Row.is(api::ToDevice), C.Row.is(api::FromDevice)};
  // cudaMemcpyKind counts host to host, host to device, device to host, and so
  // on.
  const Value *Kind = C[Role::Kind];
  const int64_t Number =
      Kind ? C.I.M.Now.Known.resolve(Kind->T)->constant().value_or(-1) : -1;
  if (Number >= 0 && Number < 4)
    Into.Kind = {(Number & 1) != 0, (Number & 2) != 0};
  const Expr *Written = C.written(Role::Kind);
  const auto *Name = dyn_cast_or_null<DeclRefExpr>(Written);
  if (Name && isa<EnumConstantDecl>(Name->getDecl()) &&
      spell(*Name, C.I.Context).starts_with("cudaMemcpy"))
    Into.KindName = writtenRange(Name->getSourceRange(), C.I.Context);
}

static std::optional<FillValue> fillValueOf(const ApiCall &C) {
  const Expr *Written = C.written(Role::Filler);
  if (!Written)
    return std::nullopt;
  const Expr *Plain = Written->IgnoreParenImpCasts();
  FillValue Result = {C[Role::Filler]->T,
                      Plain->getType()->isRealFloatingType(),
                      C.I.spelling(Written), Written->getSourceRange()};
  if (Result.IsReal && !Plain->HasSideEffects(C.I.Context)) {
    const Value V = C.I.evaluate(Plain);
    Result.Value = Plain->isGLValue()
                       ? C.I.read(V, C.I.Layouts[Plain->getType()], nullptr).T
                       : V.T;
  }
  return Result;
}

/// Accounts for the use of one end by a call of the GPU runtime.
static void useOnGpu(const ApiCall &C, const Transfer &Copy, const Buffer &End,
                     const NamedLane *Queue) {
  Machine &M = C.I.M;
  Object &Block = *End.Start.In;
  const bool Writes = &End == &Copy.To;
  Block.serveGpu();
  if (C.I.Device || !M.checkAlive(Block, End.site(Copy.At), FreedUse::ByCall))
    return;
  if (Writes && Copy.From)
    Block.FilledAt = Copy.At;
  if (Copy.Kind && Copy.From && End.Lies.Is == Space::Unknown) {
    const bool OnDevice = Writes ? Copy.Kind->ToDevice : Copy.Kind->FromDevice;
    // Managed memory fits the device's end too, and a member may hold either
    // kind.
    if (!OnDevice || Block.Address->Kind != TermKind::Opaque ||
        !C.I.U.Program.allocatesManagedMemory())
      M.modify(Block).Shown = {OnDevice ? Space::Device : Space::Host,
                               M.Out.keep(End.site(Copy.At))};
  }
  if (M.whereabouts(Block).Is > Space::Managed)
    return;
  const Touch Use = {Copy.extentOf(End), Writes};
  const bool IsAcc = C.Row.Name.starts_with("acc_");
  M.queueUse(
      Queue, Block, Use,
      {Copy.At, IsAcc ? QueuedUse::AccTransfer : QueuedUse::CudaCopy, ""},
      &Pending::NeedsHost);
  M.noteHostUse(Block, Use, Copy.At, End.Text);
}

static void moveBytes(const ApiCall &C, const Transfer &Copy,
                      const Value &Target, const Value &Source) {
  Interpreter &I = C.I;
  const Term *Bytes = Copy.Rows ? nullptr : Copy.Size.Bytes;
  if (Copy.From && Bytes) {
    I.copy(Target, Source, Bytes, Copy.From->Element,
           I.Device ? C.written(Role::To) : nullptr,
           I.Device ? C.written(Role::From) : nullptr);
    I.copyVtable(Target, Source);
  } else if (Copy.To.Start && !I.Device && Bytes && C[Role::Filler] &&
             C[Role::Filler]->T->is(0)) {
    I.M.zero(Copy.To.Start, Bytes);
  } else {
    I.M.forEachPlace(Target.T, [&](Place At) { I.M.forget(At, Bytes); });
  }
}

Value transfer(const ApiCall &C) {
  Interpreter &I = C.I;
  const auto [To, Target] = endOf(C, Role::To, Role::ToSymbol);
  const auto [From, Source] = endOf(C, Role::From, Role::FromSymbol);
  Transfer Copy = {C.Call.At,
                   C.Row.Name,
                   To,
                   std::nullopt,
                   C.size(),
                   C[Role::Rows] ? C[Role::Rows]->T : nullptr,
                   !C.Row.is(api::Libc) || I.Device,
                   I.M.Now.Known,
                   I.M.Within};
  if (C.Row.Does == api::Effect::Copy)
    Copy.From = From;
  Copy.ToSpan = spanOf(C, Copy.Size, Role::ToPitch);
  Copy.FromSpan = spanOf(C, Copy.Size, Role::FromPitch);
  Copy.Fill = fillValueOf(C);
  Copy.ToIsSymbol = C[Role::ToSymbol] != nullptr;
  Copy.FromIsSymbol = C[Role::FromSymbol] != nullptr;
  Copy.Time = I.U.Out.tick();
  readKind(C, Copy);
  I.M.record(Copy);

  const std::optional<NamedLane> Queue = queueOf(C);
  if (C.Row.is(api::Blocks) && !I.Device)
    I.M.wait(cudaStream(I, nullptr, nullptr).On);
  // cudaMemset is ordered like work on the default stream.
  const NamedLane Default = cudaStream(I, nullptr, nullptr);
  const NamedLane *On = Queue ? &*Queue : nullptr;
  if (!On && !Copy.From && Copy.OnGpu)
    On = &Default;
  if (On)
    I.M.order(On->On, On->On);
  const auto Ends = Copy.ends();
  for (const Buffer *End : llvm::reverse(Ends)) {
    if (End->Start && Copy.OnGpu)
      useOnGpu(C, Copy, *End, On);
    else if (End->Start)
      I.M.touchOnHost(*End->Start.In, {Copy.extentOf(*End), End == &Copy.To},
                      End->site(Copy.At), End->Text, C.Row.Name);
  }
  if (On == &Default && To.Start)
    I.M.Now.Queued.drop(To.Start.In, &Pending::NeedsHost);
  moveBytes(C, Copy, Target, Source);
  return C.Row.is(api::Libc) ? Target : libraryResult(I, C.Call);
}

/// The device's address for host memory, as acc_deviceptr gives it.
static Value deviceAddress(const ApiCall &C) {
  Interpreter &I = C.I;
  const Place Host = I.M.locate(C[Role::Pointer]->T);
  if (!Host || C.Call.E == I.Top->Discarded ||
      !C.Call.Target->getReturnType()->isPointerType())
    return libraryResult(I, C.Call);
  Host.In->HasDeviceAddress = true;
  I.M.untrackHeld(*Host.In);
  if (I.U.Options.memoryModel() != MemoryModel::Separate)
    return I.unknownAddress();
  Object Copy;
  Copy.Address = I.Terms.symbol({{}, 0, Pointing::Unknown});
  Copy.Where = Space::Device;
  Copy.Origin = C.Call.At;
  Copy.Allocator = C.Row.Name;
  Copy.CopyOf = Host.In;
  Copy.ServesGpu = true;
  return {I.M.create(Copy, Fresh::Unknown)->Address};
}

Value moveAccData(const ApiCall &C) {
  Interpreter &I = C.I;
  const Value &Pointer = *C[Role::Pointer];
  const Section Data = {Pointer, C.size().Bytes, C.Call.At};
  noteAccData(I.M, Data, C.Row.Name, C.buffer(Role::Pointer), C.size());
  PresentTable Table(I.M, queueOf(C));
  DataAction Action = {I.U.Out.text(quoted(C.Row.Name))};
  Action.Finalizes = C.Row.is(api::Finalizes);
  switch (C.Row.Does) {
  case api::Effect::Map:
    Action.CopiesIn = C.Row.is(api::Transfers);
    Table.enter(Data, Action);
    break;
  case api::Effect::Unmap:
    Action.CopiesOut = C.Row.is(api::Transfers);
    Table.exit(Data, Action);
    break;
  case api::Effect::Update:
    Action.CopiesIn = C.Row.is(api::ToDevice);
    Action.NeedsPresent = true;
    Table.update(Data, Action);
    break;
  case api::Effect::Attach:
    Table.attach(I.read(Pointer, I.Layouts.address(), nullptr));
    break;
  default:
    break;
  }
  // acc_map_data is given the device copy.
  if (const Place Host = I.M.locate(Pointer.T); Host && C[Role::To]) {
    Host.In->HasDeviceAddress = true;
    if (const Place Copy = I.M.locate(C[Role::To]->T)) {
      Copy.In->CopyOf = Host.In;
      Copy.In->Untracked = true;
    }
  }
  return deviceAddress(C);
}

} // namespace gputidy
