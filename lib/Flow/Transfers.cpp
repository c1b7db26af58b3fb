// Copies, fills and OpenACC's data routines.

#include "Device/Spelling.h"
#include "Flow/ApiCalls.h"
#include "Flow/UnknownCalls.h"
#include "Machine/PresentTable.h"

using namespace clang;

namespace gputidy {

using api::Role;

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

static void findKindName(const ApiCall &C, Transfer &Into) {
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
  Transfer Copy = C.describeTransfer(To, From);
  Copy.Fill = fillValueOf(C);
  findKindName(C, Copy);
  carryOut(I, C.Row, Copy, C.queue());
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
  // Programs also use it to ask whether the data is present.
  if (C.Row.Does == api::Effect::DeviceAddress && C.isPresent()->is(0))
    return {I.Terms.constant(0)};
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
  C.moveAccData();
  if (C.Row.Does == api::Effect::Attach)
    PresentTable(I.M, std::nullopt)
        .attach(I.read(*C[Role::Pointer], I.Layouts.address(), nullptr));
  return deviceAddress(C);
}

} // namespace gputidy
