#include "Flow/Invocation.h"

using namespace llvm;

namespace gputidy::flow {

Invocation Invocation::inner(const Function *Callee,
                             ArrayRef<Value> Given) const {
  return {By, Mem, Callee, At, SmallVector<Reference, 4>(Given)};
}

const Type *Invocation::parameter(size_t Index) const {
  return Target && Index < Target->Parameters.size() &&
                 Target->Parameters[Index]
             ? Target->Parameters[Index]->Is
             : nullptr;
}

const Type &Invocation::type(size_t Index) const {
  if (const Argument *Given = written(Index); Given && Given->Is)
    return *Given->Is;
  return parameter(Index) ? parameter(Index)->value() : *Mem.U.Source.Nothing;
}

Value Invocation::scalar(size_t Index) const {
  const Argument *Given = written(Index);
  if (!Given || !Given->IsPlace || Given->Is->Is == Type::Array ||
      Given->Is->Is == Type::Procedure)
    return Arguments[Index];
  return Mem.read(Arguments[Index],
                  Given->Is->Is == Type::Struct ? Mem.AddressLayout
                                                : *Given->Is->Layout,
                  Given->Written);
}

std::optional<Value> Invocation::pointer(size_t Index) const {
  const Type &T = type(Index);
  if (!T.element() && T.Is != Type::Null)
    return std::nullopt;
  return T.Is == Type::Struct ? Mem.read(Arguments[Index], Mem.AddressLayout)
                              : scalar(Index);
}

Value Invocation::result() const {
  if (!ResultAddress.T)
    return Source ? Mem.unknown(*Source->Yields) : Mem.unknownAddress();
  Mem.forget(ResultAddress, Source ? Mem.sizeOf(*Source->Yields) : nullptr);
  return ResultAddress;
}

Value Invocation::libraryResult() const {
  return Target->Result->IsStatus ? Value{Terms.constant(0)} : result();
}

} // namespace gputidy::flow
