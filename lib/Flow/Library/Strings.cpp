// Strings, as far as programs choose by them. The first word of a string object
// is taken to hold a term that stands for its characters.

#include "Flow/Library/Containers.h"

using namespace llvm;

namespace gputidy::flow {

const Term *charactersOf(Memory &Mem, const Value &Address, const Type &Is) {
  if (Is.is(api::Shape::Text))
    return Mem.read(Address, Mem.CountLayout).T;
  if (!Is.isPointer() && Is.Is != Type::Array)
    return nullptr;
  // Its length is one term for as long as nothing writes to it.
  return Address.T->isOpaque(opaque::String) ? Address.T
                                             : Mem.lengthOf(Address).T;
}

const Term *charactersOf(const Invocation &Call, size_t Index) {
  const Type &Is = Call.type(Index);
  return charactersOf(
      Call.Mem,
      Is.isPointer() ? Call.scalar(Index) : Value(Call.Arguments[Index]), Is);
}

std::optional<Value> compareStrings(const Invocation &Call) {
  const size_t Count = Call.This.T ? 1 : 2;
  if (Call.Arguments.size() != Count)
    return std::nullopt;
  const Term *A = Call.This.T ? Call.Mem.read(Call.This, Call.Mem.CountLayout).T
                              : charactersOf(Call, 0);
  const Term *B = charactersOf(Call, Count - 1);
  if (!A || !B || A->isUndefined() || B->isUndefined())
    return std::nullopt;
  TermPool &Terms = Call.Terms;
  if (A == B)
    return Value{Terms.constant(0)};
  const Term *Order = Terms.opaque(opaque::Order, {A, B});
  const bool Differ =
      A->isOpaque(opaque::String) && B->isOpaque(opaque::String);
  return Value{Differ ? Terms.choice(Terms.isNegative(Order),
                                     Terms.constant(-1), Terms.constant(1))
                      : Order};
}

std::optional<Value> callString(const Handle &Self, const Invocation &Call) {
  const Function &F = *Call.Target;
  if ((F.Is != Function::Constructor && F.Does != api::Operation::Assign) ||
      Call.Arguments.empty() || Call.M.Device ||
      (Call.Arguments.size() > 1 && Call.type(1).Is != Type::Struct))
    return std::nullopt;
  // The characters of a buffer are left to the check for what reads them.
  if (!Call.type(0).is(api::Shape::Text) &&
      !Call.Arguments[0].T->isOpaque(opaque::String))
    return std::nullopt;
  const Term *Characters = charactersOf(Call, 0);
  if (!Characters)
    return std::nullopt;
  Call.Mem.forget(Self.Address, Call.Mem.sizeOf(Self.Is));
  Call.Mem.write(Self.Address, Call.Mem.CountLayout, {Characters});
  return Self.Address;
}

} // namespace gputidy::flow
