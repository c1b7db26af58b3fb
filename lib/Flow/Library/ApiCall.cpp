#include "Flow/Library/ApiCall.h"
#include "Flow/Operators.h"
#include "Machine/Descriptions.h"

using namespace llvm;

namespace gputidy::flow {

using api::Role;

const Value *ApiCall::operator[](Role Wanted) const {
  std::optional<unsigned> Index = Row.position(Wanted);
  // In C++, cudaMallocAsync may be given a pool before its stream.
  if (Index && Wanted == Role::Stream && Row.Does == api::Effect::Allocate)
    Index = Call.Arguments.size() - 1;
  return Index && *Index < Call.Arguments.size() && Call.Arguments[*Index].T
             ? &Call.Arguments[*Index]
             : nullptr;
}

const Argument *ApiCall::written(Role Wanted) const {
  const std::optional<unsigned> Index = Row.position(Wanted);
  return Index && Call.spelling(*Index) ? Call.written(*Index) : nullptr;
}

const Spelling *ApiCall::spelling(Role Wanted) const {
  return written(Wanted) ? written(Wanted)->Written : nullptr;
}

StringRef ApiCall::text(Role Wanted) const {
  return spelling(Wanted) ? spelling(Wanted)->Text : "";
}

static const DataType *pointeeOf(const Type &T) {
  return T.isPointer() || T.Is == Type::Array ? T.Inner->Layout : nullptr;
}

Buffer ApiCall::buffer(Role Wanted) const {
  const Value *Address = (*this)[Wanted];
  if (!Address)
    return {};
  Buffer Result = {M.Storage.locate(Address->T), Address->Element};
  if (Result.Start) {
    Result.Memory = M.Storage.spaceOf(*Result.Start.In);
    Result.IsFromCaller = Call.By.isFromCaller(*Result.Start.In);
  }
  if (const Argument *Given = written(Wanted)) {
    Result.Text = Given->Written->Text;
    Result.Range = Given->Written->Range;
    if (const DataType *Declared =
            Given->IsPlace ? Given->Is->Layout : pointeeOf(*Given->Is);
        Declared && Declared->Kind != DataType::Bytes && !Result.Element)
      Result.Element = Declared;
    Result.IsTyped =
        Given->Uncast && pointeeOf(*Given->Uncast) == Result.Element;
  }
  return Result;
}

ByteCount ApiCall::size() const {
  const Value *Bytes = (*this)[Role::Bytes];
  if (Row.is(api::Terminated))
    return {.Bytes = M.Terms.add(Mem.lengthOf(*(*this)[Role::From]).T, 1),
            .HasUnit = true};
  if (!Bytes)
    return {};
  Value Total = *Bytes;
  const Value *Count = (*this)[Role::Count];
  if (Count)
    Total =
        applyOperator(M, Operator::Multiply, *Count, Total, *Mem.U.Source.Size);
  const Argument *Given = written(Role::Bytes);
  const Span Range = Given ? Given->Written->Range : Span();
  if (Row.Word > 1) {
    if (Given && Total.Scaled && !Total.Scaled->Divided && Total.Scaled->By &&
        Total.Scaled->By->Of->Size == Row.Word)
      M.record(BytesAsElements{M.site(Range), BytesAsElements::Length,
                               buffer(Role::To).Start.In, Total.Scaled->By->Of,
                               Total.Scaled});
    Total = {M.Terms.multiply(Total.T, Row.Word)};
  }
  return {M.known().resolve(Total.T),
          Total.Scaled,
          Range,
          Total.HasUnit || Count || Row.Word > 1,
          Given && !Count && Row.Word == 1 && Given->IsIndirect,
          Total.Wraps};
}

Value ApiCall::yield(const Value &V) const {
  const Value *Out = (*this)[Role::Out];
  if (!Out)
    return V;
  const Buffer Slot = buffer(Role::Out);
  const DataType *Held = Slot.Element;
  const Object *Holder = Slot.Start.In;
  const bool IsWhole = Holder && Holder->Type && Holder->Type->isScalar();
  if (IsWhole)
    Held = Holder->Type;
  if (!Held || !Held->isScalar() || Held->Size != Mem.AddressLayout.Size)
    Held = &Mem.AddressLayout;
  if (Held->isPointer())
    noteView(M, V, *Held->Inner);
  nameValue(M, V, IsWhole ? Holder->Name : Slot.Text.ltrim("& "),
            Held != &Mem.AddressLayout,
            IsWhole && Holder->Where == Space::Stack);
  if (Slot.Start && !M.Device && Slot.Memory.Is == Space::Device &&
      !isUnset(Out->T) && Held->isPointer() && Slot.pointerSlot())
    M.Work.touchOnHost(
        *Slot.Start.In,
        {{Slot.Start.Offset, nullptr, M.known(), M.Within}, true},
        Slot.site(At), Slot.Text.ltrim("& "));
  // With a missing `&`, the address goes astray.
  if (isUnset(Out->T) || !Slot.Start || Slot.Memory.Is == Space::Device ||
      (Slot.Element && Slot.Element->Kind == DataType::Real))
    M.Life.untrack(V.T);
  Mem.write(*Out, *Held, V);
  return Call.libraryResult();
}

} // namespace gputidy::flow
