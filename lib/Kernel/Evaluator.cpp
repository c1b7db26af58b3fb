#include "Kernel/Evaluator.h"

using namespace llvm;

namespace gputidy {

int64_t Evaluator::addressOf(const Term *Pointer) {
  const auto [Slot, IsNew] = Slots.try_emplace(Pointer, Objects.size());
  if (IsNew)
    Objects.push_back(nullptr);
  return (Slot->second << address::Bits) + address::Middle;
}

void Evaluator::addObject(const Object &Shared) {
  if (Shared.Address->Varies != 0)
    return;
  // All `extern __shared__` arrays start at one address.
  auto *Same = find_if(Objects, [&](const Object *Other) {
    return Other && Other->IsDynamicShared && Shared.IsDynamicShared;
  });
  if (Same != Objects.end()) {
    Slots[Shared.Address] = Same - Objects.begin();
  } else {
    const int64_t Slot = address::slotOf(addressOf(Shared.Address));
    Objects[Slot] = &Shared;
  }
}

const Object *Evaluator::objectAt(int64_t Address) const {
  const auto Slot = static_cast<uint64_t>(address::slotOf(Address));
  return Slot < Objects.size() ? Objects[Slot] : nullptr;
}

Evaluator::Node Evaluator::addVariable(const Term *Symbol, unsigned Level) {
  Changed.resize(std::max<size_t>(Changed.size(), Level + 1), Clock);
  All.push_back({.Of = Symbol, .Level = Level, .IsSet = true});
  if (!Symbol->isConstant())
    Nodes[Symbol] = All.size() - 1;
  return All.size() - 1;
}

std::optional<Number> Evaluator::fixedValueOf(const Term *T) {
  if (T->isConstant() || T->Kind == TermKind::Real)
    return Number{T->Constant, Number::Known};
  if (T->Kind != TermKind::Symbol && T->Kind != TermKind::Opaque)
    return std::nullopt;
  if (T->Points != Pointing::No && T->Varies == 0)
    return Number{addressOf(T), Number::Known};
  // What other threads may write is data, wherever it is.
  const Object *From = T->isLoad() && Slots.contains(T->operand(0))
                           ? objectAt(addressOf(T->operand(0)))
                           : nullptr;
  if (const std::optional<int64_t> Guess =
          From && From->Where == Space::Shared ? std::nullopt : Sizes(T))
    return Number{*Guess, Number::Known, !Sizes.isPinned(T)};
  if (T->Kind == TermKind::Symbol)
    return Number{T->Id, T->Varies == 0 ? Number::Data : Number::Unfollowed};
  return std::nullopt;
}

Evaluator::Node Evaluator::compile(const Term *T) {
  if (const auto Found = Nodes.find(T); Found != Nodes.end())
    return Found->second;
  Entry New = {T};
  if (const std::optional<Number> Fixed = fixedValueOf(T)) {
    New.Value = *Fixed;
    New.IsSet = true;
  } else {
    // A load has the object and the offset as its first and third operands.
    for (const auto [Index, Part] : enumerate(T->Operands))
      if (!T->isLoad() || Index % 2 == 0) {
        New.Parts.push_back(compile(Part.Value));
        New.Level = std::max(New.Level, All[New.Parts.back()].Level);
      }
    // Whether it is garbage may differ between threads.
    New.Level = std::max(New.Level, T->isLoad() ? 1U : 0);
  }
  All.push_back(std::move(New));
  return Nodes[T] = All.size() - 1;
}

int64_t Evaluator::knownPartOf(Node Sum) {
  const Entry &Own = All[Sum];
  uint64_t Total = Own.Of->addend();
  if (Own.Of->Kind == TermKind::Sum)
    for (const auto [Part, Summand] : zip(Own.Parts, Own.Of->Operands))
      if (const Number &Next = get(Part); Next.Is == Number::Known)
        Total += static_cast<uint64_t>(Next.Value) * Summand.Factor;
  return static_cast<int64_t>(Total);
}

Number Evaluator::choose(const Entry &Choice) {
  const Number Test = get(Choice.Parts[0]);
  if (Test.Is == Number::Known) {
    Number Taken = get(Choice.Parts[Test.Value != 0 ? 1 : 2]);
    Taken.IsGuess |= Test.IsGuess;
    return Taken;
  }
  const Number Then = get(Choice.Parts[1]);
  const Number Else = get(Choice.Parts[2]);
  return {mix(mix(Test.Value, Then.Value), Else.Value),
          std::max({Test.Is, Then.Is, Else.Is}), false,
          Test.Garbage != 0 || Else.Garbage == 0 ? Test.Garbage : Then.Garbage};
}

Number Evaluator::load(const Entry &Load, Number Hashed) {
  const Number Base = get(Load.Parts.front());
  const Number Offset = get(Load.Parts.back());
  // A thread's own arrays are not followed.
  if (Load.Parts.size() != 2 ||
      (Base.Is == Number::Known && !objectAt(Base.Value))) {
    Hashed.Is = Number::Unfollowed;
    return Hashed;
  }
  if (int64_t Address = 0; Hashed.Is == Number::Known && IsGarbage &&
                           !AddOverflow(Base.Value, Offset.Value, Address) &&
                           IsGarbage(Address))
    Hashed.Garbage = Address;
  Hashed.Is = std::max(Hashed.Is, Number::Data);
  return Hashed;
}

Number Evaluator::compute(const Entry &Own) {
  const Term &T = *Own.Of;
  if (T.Kind == TermKind::Choice)
    return choose(Own);
  Number Result = {T.Constant, Number::Known};
  SmallVector<int64_t, 8> Parts;
  for (const Node Part : Own.Parts) {
    const Number &Next = get(Part);
    if (Next.is(0) && (T.Kind == TermKind::And || T.Kind == TermKind::Product))
      return Next;
    Parts.push_back(Next.Value);
    Result.Is = std::max(Result.Is, Next.Is);
    Result.IsGuess |= Next.IsGuess;
    Result.Garbage = Result.Garbage != 0 ? Result.Garbage : Next.Garbage;
  }
  if (Result.Is == Number::Known && !T.isLoad())
    if (const std::optional<int64_t> Value = gputidy::compute(T, Parts)) {
      Result.Value = *Value;
      return Result;
    }
  // In a sum, the known parts may cancel.
  for (const auto [Part, Summand] : zip(Parts, T.Operands))
    Result.Value =
        T.Kind == TermKind::Sum
            ? static_cast<int64_t>(Result.Value +
                                   static_cast<uint64_t>(Part) * Summand.Factor)
            : mix(Result.Value ^ static_cast<int64_t>(T.Kind), Part);
  if (T.isLoad())
    return load(Own, Result);
  if (Result.Is == Number::Known || T.isOpaque(opaque::Overflow))
    Result.Is =
        T.Varies == 0 && !T.isBitwise() ? Number::Data : Number::Unfollowed;
  return Result;
}

} // namespace gputidy
