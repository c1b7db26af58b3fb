#include "Flow/Framework/FrameworkCall.h"
#include "Machine/Descriptions.h"

using namespace llvm;

namespace gputidy::flow {

using api::Meaning;

FrameworkCall::FrameworkCall(const Invocation &Call) : Call(Call) {
  const Function &F = *Call.Target;
  const Type *Self =
      Call.ThisType && Call.ThisType->container() ? Call.ThisType : F.Self;
  if (Call.This.T && Self && F.Is != Function::Constructor)
    Operands.push_back({Call.This, Self,
                        Call.Source ? Call.Source->WrittenSelf : nullptr,
                        std::nullopt});
  for (size_t Index = 0; Index < Call.Arguments.size(); ++Index) {
    const Argument *Written = Call.written(Index);
    if (Written && Written->IsDefault)
      continue;
    // A cast loses the way that a type is written.
    const Type &T = Written && Call.type(Index).isSameAs(Written->Uncast)
                        ? *Written->Uncast
                        : Call.type(Index);
    Operands.push_back(
        {T.isAggregate() ? Value(Call.Arguments[Index]) : Call.scalar(Index),
         &T, Call.spelling(Index), Index});
  }
}

Description FrameworkCall::describe(const Given &Of) const {
  return All.read(Of.Is, *Of.Of,
                  Of.Of->isFrameworkArray() ? Of.Written : nullptr);
}

SmallVector<Description, 2> FrameworkCall::arrays() const {
  SmallVector<Description, 2> Found;
  for (const Given &Next : Operands)
    if (Next.Of->isFrameworkArray())
      Found.push_back(describe(Next));
  return Found;
}

Axes FrameworkCall::numbers() const {
  Axes Found;
  for (const Given &Next : Operands)
    if (Next.isNumber())
      Found.push_back(Next.Is.T);
  return Found;
}

/// False if the object holds something else.
static bool readNumbers(Memory &Mem, const Value &Address, const DataType &T,
                        Axes &Into) {
  if (T.Kind == DataType::Integer)
    Into.push_back(Mem.read(Address, T).T);
  if (T.Kind == DataType::Array && T.Inner->Size != 0 &&
      T.Size / T.Inner->Size <= MaxElements)
    for (uint64_t Offset = 0; Offset < T.Size; Offset += T.Inner->Size)
      readNumbers(Mem, Mem.offset(Address, static_cast<int64_t>(Offset)),
                  *T.Inner, Into);
  return all_of(T.Fields,
                [&](const Field &Part) {
                  return readNumbers(
                      Mem,
                      Mem.offset(Address, static_cast<int64_t>(Part.Offset)),
                      *Part.Type, Into);
                }) &&
         !Into.empty();
}

std::optional<Axes> FrameworkCall::list(const Given &Of) const {
  Axes Found;
  const Type *Item = Of.Of->element();
  if (!Of.Of->container())
    return Of.Of->isAggregate() &&
                   readNumbers(Mem, Of.Is, *Of.Of->Layout, Found)
               ? std::optional(Found)
               : std::nullopt;
  if (!Item || Item->Is != Type::Integer)
    return std::nullopt;
  const Value First = Mem.read(Of.Is, Mem.AddressLayout);
  const Interval Count = M.known().range(
      Mem.read(Mem.offset(Of.Is, static_cast<int64_t>(Mem.AddressLayout.Size)),
               Mem.CountLayout)
          .T);
  if (!Count.isPoint() || static_cast<uint64_t>(Count.Low) > MaxElements)
    return std::nullopt;
  for (int64_t Index = 0; Index < Count.Low; ++Index)
    Found.push_back(
        Mem.read(Mem.offset(First, Terms.constant(Index), *Item), *Item->Layout)
            .T);
  return Found;
}

/// Null for the current device.
static const Term *deviceNumber(const Term *Number) {
  // The framework's type for it is narrow, and yet wide enough.
  if (Number->isOpaque(opaque::Bytes) && Number->Operands.size() == 1)
    Number = Number->operand(0);
  return Number->Bounds.High < 0 ? nullptr : Number;
}

Attributes FrameworkCall::attributes(ArrayRef<Given> Of,
                                     bool NumbersAreDevices) const {
  Attributes Result;
  for (const Given &Next : Of) {
    const Type &T = *Next.Of;
    const Meaning Is = Next.meaning();
    if (Next.isDescribed()) {
      Attributes Own = describe(Next);
      if (T.is(api::Shape::ElementType))
        Own = {.ElementType = Own.ElementType};
      else if (T.is(api::Shape::Device) || T.is(api::Shape::Stream))
        Own = {.OnGpu = Own.OnGpu, .Device = Own.Device, .Stream = Own.Stream};
      else if (T.isFrameworkArray())
        Own.IsPinned = nullptr;
      Result.overlay(Own);
    } else if (Is == Meaning::ElementType) {
      Result.ElementType = Next.Is.T;
    } else if (Is == Meaning::DeviceKind) {
      Result.overlay(
          {Next.Is.T->isBoolean() ? Next.Is.T : Terms.symbol({{0, 1}})});
    } else if (Next.isNumber() && NumbersAreDevices) {
      Result.Device = deviceNumber(Next.Is.T);
    } else if (Is == Meaning::Optional) {
      Result.overlay(All.read(Next.Is, T));
    } else if (Is != Meaning::Ignored && !T.isArithmetic() &&
               !T.is(api::Shape::View)) {
      // Such as a device that a string names.
      const Attributes Any = All.unknown(Terms.symbol());
      Result.overlay({Any.OnGpu, Any.Device});
    }
  }
  return Result;
}

bool FrameworkCall::mayHaveFlag() const {
  return any_of(Operands, [](const Given &Next) {
    return Next.Of->Is == Type::Bool && !Next.Is.T->is(0);
  });
}

Value FrameworkCall::yield(const Description &Result) const {
  const bool IsBuilt = Call.Target->Is == Function::Constructor;
  Value Address = IsBuilt ? Call.This : Call.ResultAddress;
  if (!Address.T)
    Address = {Mem.newLocal(result(), "", {}).Address};
  All.write(Address, Result);
  if (!Result.Data)
    return Address;
  if (!(IsBuilt ? *Call.Target->Self : result()).is(api::Shape::Accessor))
    addOwners(Mem, Address, 1);
  if (const Place Owner = M.Storage.locate(Address.T);
      Owner && Owner.In->Type && Owner.In->Type->Fields.size() == 1)
    for (Object *Block : M.Storage.targets(Result.Data))
      if (Block->Name.empty())
        Block->Name = Owner.In->Name;
  return Address;
}

} // namespace gputidy::flow
