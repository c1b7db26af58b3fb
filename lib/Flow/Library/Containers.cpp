#include "Flow/Library/Containers.h"
#include "Flow/Operators.h"
#include "Machine/Arithmetic.h"
#include "Machine/Descriptions.h"

using namespace llvm;

namespace gputidy::flow {

using api::Operation;
using api::Shape;

void Handle::lendName(const Value &Block) const {
  if (const Place Owner = Mem.M.Storage.locate(Address.T);
      Owner && Owner.In->Type == Is.Layout)
    nameValue(Mem.M, Block, Owner.In->Name, true);
}

Value yieldPointer(const Invocation &Call, const Value &V) {
  if (!Call.ResultAddress.T)
    return V;
  Call.result();
  if (const Container *Class =
          Call.Source ? Call.Source->Yields->container() : nullptr;
      Class && is_contained({Shape::Cursor, Shape::Entry}, Class->Row->Is))
    Call.Mem.write(Call.ResultAddress, Call.Mem.AddressLayout, {V.T});
  return Call.ResultAddress;
}

/// The one constructor of an element that takes the call's arguments as they
/// are; else null.
static const Function *constructorFor(const Type &Element,
                                      const Invocation &Call) {
  const Function *Found = nullptr;
  for (const Function *Next : Element.Class ? Element.Class->Constructors
                                            : std::vector<const Function *>()) {
    auto Takes = [&](const auto &Parameter) {
      const Type &Wanted = *Parameter.value()->Is;
      const Type &Given = Call.type(Parameter.index());
      const Argument *Written = Call.written(Parameter.index());
      if (Given.isAggregate())
        return Wanted.isReference() && Wanted.Inner->isSameAs(&Given) &&
               Written && Wanted.IsRValue == Written->IsExpiring;
      return Wanted.value().isSameAs(&Given) ||
             (Wanted.isInteger() && Given.isInteger());
    };
    if (Next->Parameters.size() != Call.Arguments.size() ||
        !all_of(enumerate(Next->Parameters), Takes))
      continue;
    if (Found)
      return nullptr;
    Found = Next;
  }
  return Found;
}

bool emplace(const Invocation &Call, const Type &T, const Value &Slot) {
  const Function *Constructor = constructorFor(T, Call);
  if (!Constructor)
    return false;
  Invocation Make = Call.inner(Constructor);
  Make.This = Slot;
  for (const auto [Index, Parameter] : enumerate(Constructor->Parameters))
    Make.Arguments.emplace_back(Parameter->Is->isReference()
                                    ? Value(Call.Arguments[Index])
                                    : Call.scalar(Index));
  Call.By.call(Make);
  return true;
}

static bool takesOneInteger(const Invocation &Call) {
  return Call.Arguments.size() == 1 && Call.type(0).isInteger();
}

/// Thrust gives an element as a proxy, whose assignments are not followed.
static Value yieldElement(const Invocation &Call, const Value &Address) {
  if (!Call.ResultAddress.T)
    return Address;
  Call.M.Storage.forEachPlace(Address.T,
                              [](Place At) { At.In->FilledUnseen = true; });
  Call.result();
  Call.Mem.write(Call.ResultAddress, Call.Mem.AddressLayout, {Address.T});
  return Call.ResultAddress;
}

/// As in `&elements[0]`.
static std::optional<Value> addressOfProxy(const Invocation &Call) {
  if (!Call.Target->Name.starts_with("thrust::") || !Call.Arguments.empty())
    return std::nullopt;
  return yieldPointer(Call, Call.Mem.read(Call.This, Call.Mem.AddressLayout));
}

/// The members that give access to the elements, alike in all the classes.
static std::optional<Value> access(const Handle &Self, Operation Does,
                                   const Invocation &Call) {
  switch (Does) {
  case Operation::Begin:
    // `base()` of a standard iterator returns a reference to the pointer.
    if (Call.Target->Result->isReference())
      return Self.Address;
    return yieldPointer(Call, Self.pointer());
  case Operation::Front:
    return yieldElement(Call, Self.pointer());
  case Operation::Index:
    if (!takesOneInteger(Call))
      return std::nullopt;
    return yieldElement(Call, Self.at(Call.scalar(0).T));
  case Operation::IsSet:
    return Value{Call.Terms.isTrue(Self.pointer().T)};
  default:
    return std::nullopt;
  }
}

static std::optional<Value> moveCursor(const Handle &Self, Operation Does,
                                       const Invocation &Call) {
  const bool IsStep =
      Does == Operation::Increment || Does == Operation::Decrement;
  if (Does < Operation::Increment || Does > Operation::Minus ||
      (!IsStep && !takesOneInteger(Call)))
    return std::nullopt;
  const bool IsBack = Does == Operation::Decrement ||
                      Does == Operation::Retreat || Does == Operation::Minus;
  const Value Old = Self.pointer();
  const Value New = Self.at(Call.Terms.multiply(
      IsStep ? Call.Terms.constant(1) : Call.scalar(0).T, IsBack ? -1 : 1));
  if (Does == Operation::Plus || Does == Operation::Minus)
    return yieldPointer(Call, New);
  Self.setPointer(New);
  return Call.ResultAddress.T ? yieldPointer(Call, Old) : Self.Address;
}

static std::optional<Value> callCursor(const Handle &Self,
                                       const Invocation &Call) {
  const Function &F = *Call.Target;
  if (F.Is == Function::Destructor)
    return Self.Address;
  if (F.Does == Operation::Increment && Self.Is.is(Shape::Entry)) {
    const Value Old = Self.pointer();
    advanceEntry(Self);
    return Call.ResultAddress.T ? yieldPointer(Call, Old) : Self.Address;
  }
  if (F.Is != Function::Constructor && F.Does != Operation::Assign)
    return F.Does && Self.Is.is(Shape::Cursor) ? moveCursor(Self, *F.Does, Call)
                                               : std::nullopt;
  const std::optional<Value> Source =
      Call.Arguments.empty() ? Value{Call.Terms.constant(0)} : Call.pointer(0);
  if (!Source)
    return std::nullopt;
  Self.setPointer(*Source);
  return Self.Address;
}

/// Comparisons and differences of iterators, and casts between kinds of
/// pointer.
static std::optional<Value> callFree(const Invocation &Call) {
  const Function &F = *Call.Target;
  if (F.Does == Operation::Make)
    return makeShared(Call);
  if (const std::optional<Value> Result = callHostAlgorithm(Call))
    return Result;
  if (Call.Arguments.empty() ||
      (!F.Compares && F.Does != Operation::Wrap && F.Does != Operation::Plus &&
       F.Does != Operation::Minus))
    return std::nullopt;
  const Type &T = Call.type(0);
  if (F.Compares && (T.is(Shape::Text) || Call.type(1).is(Shape::Text))) {
    const std::optional<Value> Order = compareStrings(Call);
    return Order ? std::optional(applyOperator(Call.M, *F.Compares, *Order,
                                               {Call.Terms.constant(0)},
                                               *Call.Mem.U.Source.Int))
                 : std::nullopt;
  }
  const std::optional<Value> A = Call.pointer(0);
  if (A && F.Does == Operation::Wrap && Call.Arguments.size() == 1)
    return yieldPointer(Call, *A);
  if (!A || !T.container() || T.container()->Row->Is == Shape::Sequence ||
      Call.Arguments.size() != 2)
    return std::nullopt;
  const std::optional<Value> B = Call.pointer(1);
  if (B && F.Compares)
    return applyOperator(Call.M, *F.Compares, *A, *B,
                         *Call.Mem.U.Source.Address);
  if (const Term *Size = Call.Mem.sizeOf(*T.element()); B && Size)
    return Value{Call.Terms.divide(Call.Terms.subtract(A->T, B->T), Size)};
  if (F.Compares || !Call.type(1).isInteger())
    return std::nullopt;
  return yieldPointer(
      Call,
      Call.Mem.offset(*A,
                      Call.Terms.multiply(Call.scalar(1).T,
                                          F.Does == Operation::Minus ? -1 : 1),
                      *T.element()));
}

std::optional<Value> callContainer(const Invocation &Call) {
  const Function &F = *Call.Target;
  if (F.Is == Function::Free || !Call.This.T)
    return callFree(Call);
  const Type *T =
      Call.ThisType && Call.ThisType->container() ? Call.ThisType : F.Self;
  if (!T || !T->container())
    return F.Does == Operation::Wrap ? addressOfProxy(Call) : std::nullopt;
  const Handle Self = {Call.Mem, Call.This, *T,
                       Call.Source ? Call.Source->WrittenSelf : nullptr};
  const Shape Is = Self.Class.Row->Is;
  if (Is == Shape::Text)
    return callString(Self, Call);
  if (Is == Shape::Keyed)
    return callMap(Self, Call);
  if (Is == Shape::Callable || Is == Shape::Thread)
    return (Is == Shape::Thread ? callThread : callFunctionObject)(Self, Call);
  if (!T->element())
    return std::nullopt;
  if (Is == Shape::Sequence &&
      (F.Does == Operation::Begin || F.Does == Operation::Index))
    identifyElements(Self, Call);
  if (const std::optional<Value> Result =
          F.Does ? access(Self, *F.Does, Call) : std::nullopt)
    return Result;
  if (Is == Shape::Cursor || Is == Shape::Entry)
    return callCursor(Self, Call);
  return Is == Shape::UniqueOwner || Is == Shape::SharedOwner
             ? callOwner(Self, Call)
             : callSequence(Self, Call);
}

} // namespace gputidy::flow
