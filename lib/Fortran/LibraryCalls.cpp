// Calls of the CUDA and OpenACC runtimes: through their modules, which count
// elements and take arrays, or through `bind(c)` interfaces, which are as in C.

#include "Fortran/Runner.h"
#include "Machine/LibraryCall.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace gputidy::fortran {

using api::Effect;
using api::Role;

namespace {

class RuntimeCall : public LibraryCall {
public:
  RuntimeCall(Runner &R, const Expr &Call);

  const Value *operator[](Role Wanted) const override {
    const Argument *Found = find(Wanted);
    return Found ? &Found->Given : nullptr;
  }
  StringRef text(Role Wanted) const override {
    const Argument *Found = find(Wanted);
    return Found ? Found->Written->Text : "";
  }
  Buffer buffer(Role Wanted) const override;
  ByteCount size() const override { return Size; }

  /// Whether it has what its effect needs, and nothing that is not followed.
  bool isFollowed() const;
  Value run();

private:
  struct Argument {
    Role Is;
    const Expr *Written;
    Value Given;
    /// Set if the variable itself is passed.
    std::optional<Reference> Data = {};
  };

  const Argument *find(Role Wanted) const;
  SmallVector<Role> roles() const;
  void add(Role Is, size_t Index);
  void countElements(const Argument &Array);
  Value yield(const Value &Made);
  Value allocate();
  void release();
  void transfer();
  Value atomic();

  Runner &R;
  const Expr &Call;
  const bool IsFromModule = Call.Target->From == Procedure::Library;
  SmallVector<Argument, 4> Arguments;
  ByteCount Size;
};

} // namespace

const RuntimeCall::Argument *RuntimeCall::find(Role Wanted) const {
  const auto *Found = find_if(
      Arguments, [&](const Argument &Next) { return Next.Is == Wanted; });
  return Found == Arguments.end() ? nullptr : Found;
}

/// The modules let a call leave out the kind of a copy, and an array's size.
SmallVector<Role> RuntimeCall::roles() const {
  SmallVector<Role> All(Row.Roles.begin(), Row.Roles.end());
  const size_t Last = Call.Operands.size() - 1;
  if (!IsFromModule || Last >= All.size() || !Call[Last])
    return All;
  const bool IsStream =
      Call[Last]->Type->Size == 8 || Call[Last]->Is == Expr::Integer;
  if (All[Last] == Role::Kind && Row.is(api::Async) && IsStream &&
      Call[Last]->Number == 0)
    All[Last] = Role::Stream;
  else if (All[Last] == Role::Bytes && Row.position(Role::Queue))
    All[Last] = Role::Queue;
  return All;
}

void RuntimeCall::add(Role Is, size_t Index) {
  const Expr &Written = *Call[Index];
  const ArrayRef<const Variable *> Dummies = Call.Target->Dummies;
  const bool IsData = is_contained({Role::To, Role::From, Role::Pointer}, Is);
  const bool IsByValue =
      IsFromModule
          ? Is != Role::Out &&
                (!IsData || (Written.Type->isPointer() && Written.Rank == 0))
          : Index < Dummies.size() && Dummies[Index] && Dummies[Index]->IsValue;
  Argument &New = Arguments.emplace_back(Argument{Is, &Written, R.unknown()});
  if (IsByValue) {
    New.Given = R.evaluate(Written);
  } else if (IsData || Is == Role::Out) {
    New.Data = R.locate(Written);
    New.Given = {New.Data->Address, nullptr, Written.Type};
  }
}

/// Turns the counts of elements that cudafor takes into bytes.
void RuntimeCall::countElements(const Argument &Array) {
  const DataType &Element = *Array.Written->Type;
  const Value Count = *(*this)[Role::Bytes];
  const auto Width = static_cast<int64_t>(Element.Size);
  for (Argument &Next : Arguments)
    if (is_contained({Role::Bytes, Role::ToPitch, Role::FromPitch}, Next.Is))
      Next.Given = {Width > 0 ? R.Terms.multiply(Next.Given.T, Width)
                              : R.unknown().T};
  Size = {(*this)[Role::Bytes]->T, nullptr, Size.Range, true};
  const Object *Block = R.M.locate(Array.Given.T).In;
  const bool IsScaled = Count.Scaled && !Count.Scaled->Divided;
  if (Width > 1 && (IsScaled || (Block && Block->Size == Count.T)))
    R.M.record(BytesAsElements{R.site(*find(Role::Bytes)->Written),
                               BytesAsElements::Length, Block, &Element,
                               R.M.Out.keep(Scale())});
}

RuntimeCall::RuntimeCall(Runner &R, const Expr &Call)
    : LibraryCall(R, *Call.Target->Row, R.site(Call)), R(R), Call(Call) {
  for (const auto [Index, Is] : enumerate(roles()))
    if (Call[Index])
      add(Is, Index);
  const Argument *Count = find(Role::Bytes);
  const Argument *Array =
      Arguments.empty() || !Arguments[0].Data ? nullptr : &Arguments[0];
  if (Count)
    Size = {R.M.Now.Known.resolve(Count->Given.T), Count->Given.Scaled,
            Count->Written->Range, Count->Given.HasUnit};
  if (!IsFromModule || !Array || Array->Written->Type->isPointer())
    return;
  if (!Count)
    Size = {R.bytesOf(*Array->Data), nullptr, {}, true};
  else if (Row.Name.starts_with("cuda") && Row.Does <= Effect::Fill)
    countElements(*Array);
}

Buffer RuntimeCall::buffer(Role Wanted) const {
  const Argument *Found = find(Wanted);
  if (!Found)
    return {};
  // With no text, a pointer variable is taken for the address of one.
  const bool IsSlot = Found->Data && Found->Written->Type->isPointer() &&
                      Found->Written->Is == Expr::Name;
  Buffer Result = {R.M.locate(Found->Given.T), Found->Given.Element,
                   IsSlot ? "" : Found->Written->array().Text,
                   Found->Written->Range};
  if (Result.Start)
    Result.Lies = R.M.whereabouts(*Result.Start.In);
  return Result;
}

bool RuntimeCall::isFollowed() const {
  return !Row.is(api::Packed) && !Row.is(api::Libc) &&
         all_of(Row.Roles, [&](Role Needed) {
           if (is_contained({Role::Other, Role::Stream, Role::Kind}, Needed) ||
               (Needed == Role::Bytes && Row.Does >= Effect::Map))
             return true;
           return find(Needed) &&
                  !is_contained(
                      {Role::ToSymbol, Role::FromSymbol, Role::PitchOut},
                      Needed);
         });
}

Value RuntimeCall::yield(const Value &Made) {
  const Argument *Out = find(Role::Out);
  if (!Out)
    return Made;
  if (Out->Data)
    R.write(*Out->Data, Made, nullptr);
  return {R.Terms.constant(0)};
}

Value RuntimeCall::allocate() {
  const Argument *Out = find(Role::Out);
  if (Out && IsFromModule && R.descriptorOf(*Out->Written)) {
    const DataType &Element = *Out->Written->Type;
    Reference Shaped = R.nowhere(Element, Out->Written->Rank);
    if (const Term *Width =
            R.Terms.constant(static_cast<int64_t>(Element.Size));
        Shaped.Shape.size() == 1)
      Shaped.Shape[0] = {R.Terms.constant(1), R.Terms.divide(Size.Bytes, Width),
                         Width};
    R.allocateArray(*Out->Written, Shaped, At, nullptr);
    return {R.Terms.constant(0)};
  }
  Object *Block = allocateBlock(Row.Where);
  if (Out) {
    Block->Name = Out->Written->Text;
    R.M.record(AllocationResult{
        At, Row.Name, Block, buffer(Role::Out),
        !Out->Data && (Out->Given.T->is(0) || isUnset(Out->Given.T))});
  }
  return yield({Block->Address});
}

void RuntimeCall::release() {
  LibraryCall::release(
      {At, Row.Name, Row.Kin, buffer(Role::Pointer), R.M.Now.Known});
  if (IsFromModule)
    R.writeDescriptor(R.descriptorOf(*find(Role::Pointer)->Written),
                      {R.Terms.constant(0)});
}

void RuntimeCall::transfer() {
  if (R.SetsDefaultStream && !find(Role::Stream))
    R.waitForDefaultStream();
  const Transfer Copy = describeTransfer(buffer(Role::To), buffer(Role::From));
  carryOut(R, Row, Copy, queue());
  if (R.SetsDefaultStream && !find(Role::Stream))
    R.waitForDefaultStream();
  if (Copy.To.Start)
    R.M.forget(Copy.To.Start, nullptr);
}

Value RuntimeCall::atomic() {
  const Value Old = R.unknown();
  const Argument &Target = *find(Role::Pointer);
  if (R.Device && Target.Data) {
    const SaveAndRestore Ordered(R.Device->InAtomic, true);
    R.write(*Target.Data, Old, Target.Written);
    R.Device->MayHoldLock |= Row.is(api::Locks);
  }
  return Old;
}

Value RuntimeCall::run() {
  switch (Row.Does) {
  case Effect::Allocate:
    return allocate();
  case Effect::Release:
    release();
    break;
  case Effect::Copy:
  case Effect::Fill:
    transfer();
    break;
  case Effect::Map:
  case Effect::Unmap:
  case Effect::Update:
    moveAccData();
    break;
  case Effect::IsPresent:
    return {isPresent()};
  case Effect::Atomic:
    return atomic();
  case Effect::Alias:
  case Effect::DeviceAddress:
  case Effect::Launch:
  case Effect::Load:
  case Effect::Store:
    return R.callUnknown(Call);
  default:
    if (Row.Does == Effect::Wait && R.SetsDefaultStream && !find(Role::Event))
      R.M.wait({});
    if (const Value Made = steerRuntime(); Made.T)
      return yield(Made);
  }
  // A CUDA call is taken to succeed.
  return Row.Name.starts_with("cuda") && !Row.is(api::Asks)
             ? Value{R.Terms.constant(0)}
             : R.unknown(Call.Type);
}

Value callLibrary(Runner &R, const Expr &Call) {
  const SaveAndRestore Whole(R.Counters, {});
  RuntimeCall Known(R, Call);
  return Known.isFollowed() ? Known.run() : R.callUnknown(Call);
}

} // namespace gputidy::fortran
