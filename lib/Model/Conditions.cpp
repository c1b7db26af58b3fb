// Making conditions. Each has one normal form, so that two spellings of a test
// meet as the same term or as its negation.

#include "Model/Term.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace gputidy {

constexpr Traits Boolean = {{0, 1}};

static bool isPlain(const Term *T) {
  const Term *Base = T->base();
  return T->isConstant() || T->Kind == TermKind::Choice ||
         (Base && Base->Points >= Pointing::Nullable);
}

/// Moves a test of `c ? a : b` into its arms. That turns a flag that was set in
/// a branch back into the condition of that branch.
const Term *
TermPool::distribute(const Term *A,
                     function_ref<const Term *(const Term *)> Test) {
  const auto Summands = A->summands();
  if (Summands.size() != 1)
    return nullptr;
  const Term *Part = Summands[0].Value;
  auto TestWith = [&](const Term *Arm) {
    return Test(add(multiply(Arm, Summands[0].Factor), A->addend()));
  };
  if (Part->isBoolean())
    return choice(Part, TestWith(constant(1)), TestWith(constant(0)));
  if (Part->Kind == TermKind::Choice &&
      (isPlain(Part->operand(1)) || isPlain(Part->operand(2))))
    return choice(Part->operand(0), TestWith(Part->operand(1)),
                  TestWith(Part->operand(2)));
  return nullptr;
}

const Term *TermPool::isZero(const Term *A) {
  if (A->isUndefined())
    return symbol(Boolean);
  if (A->isConstant() || !A->Bounds.contains(0))
    return boolean(A->is(0));
  if (const Term *Split =
          distribute(A, [&](const Term *Arm) { return isZero(Arm); }))
    return Split;

  const auto Summands = A->summands();
  auto Count = [&](auto Matches) {
    return count_if(Summands,
                    [&](const Operand &S) { return Matches(S.Value->Points); });
  };
  const int64_t Stride = A->stride();
  if (A->addend() % Stride != 0 ||
      (Count([](Pointing P) { return P == Pointing::Distinct; }) > 0 &&
       Count([](Pointing P) { return P == Pointing::Unknown; }) == 0))
    return boolean(false);
  const Term *Reduced = divide(A, constant(A->signedStride()));
  return intern(TermKind::IsZero, 0, {{Reduced}}, Boolean);
}

const Term *TermPool::isNegative(const Term *A) {
  if (A->isUndefined())
    return symbol(Boolean);
  if (A->Bounds.High < 0 || A->Bounds.Low >= 0)
    return boolean(A->Bounds.High < 0);
  if (const Term *Split =
          distribute(A, [&](const Term *Arm) { return isNegative(Arm); }))
    return Split;
  if (A->summands()[0].Factor < 0)
    return negate(isNegative(add(multiply(A, -1), -1)));

  const int64_t Stride = A->stride();
  const Term *Reduced =
      Stride == 1
          ? A
          : add(reduce(A, Stride), divideFloorSigned(A->addend(), Stride));
  return intern(TermKind::IsNegative, 0, {{Reduced}}, Boolean);
}

const Term *TermPool::equal(const Term *A, const Term *B) {
  return isZero(subtract(A, B));
}

const Term *TermPool::less(const Term *A, const Term *B) {
  return isNegative(subtract(A, B));
}

const Term *TermPool::negate(const Term *Condition) {
  if (Condition->isConstant())
    return boolean(Condition->is(0));
  if (Condition->Kind == TermKind::Not)
    return Condition->operand(0);
  return intern(TermKind::Not, 0, {{Condition}}, Boolean);
}

static SmallVector<const Term *, 4> conjuncts(const Term *Condition) {
  if (Condition->Kind != TermKind::And)
    return {Condition};
  return map_to_vector<4>(Condition->Operands,
                          [](const Operand &Part) { return Part.Value; });
}

const Term *TermPool::all(ArrayRef<const Term *> Conditions) {
  SmallVector<const Term *, 8> Parts;
  for (const Term *Condition : Conditions) {
    if (Condition->is(0))
      return Condition;
    if (!Condition->isConstant())
      Parts.append(conjuncts(Condition));
  }
  sort(Parts, [](const Term *A, const Term *B) { return A->Id < B->Id; });
  Parts.erase(unique(Parts), Parts.end());

  // Beside `a`, `!(a && b)` is `!b`; beside `!a`, it is true.
  for (const Term *&Part : Parts) {
    if (Part->Kind != TermKind::Not)
      continue;
    SmallVector<const Term *, 4> Inner = conjuncts(Part->operand(0));
    const size_t Before = Inner.size();
    if (Before > 1 &&
        any_of(Inner, [&](auto *C) { return is_contained(Parts, negate(C)); }))
      Inner = {boolean(false)};
    erase_if(Inner, [&](const Term *C) { return is_contained(Parts, C); });
    if (Inner.size() != Before) {
      Part = negate(all(Inner));
      return all(Parts);
    }
  }
  if (Parts.size() <= 1)
    return Parts.empty() ? boolean(true) : Parts[0];
  return intern(TermKind::And, 0,
                map_to_vector<8>(Parts, [](auto *C) { return Operand{C}; }),
                Boolean);
}

const Term *TermPool::either(const Term *A, const Term *B) {
  return negate(both(negate(A), negate(B)));
}

const Term *TermPool::choice(const Term *Condition, const Term *Then,
                             const Term *Else) {
  if (Condition->isConstant())
    return Condition->is(0) ? Else : Then;
  if (Then == Else || Else->isUndefined())
    return Then;
  if (Then->isUndefined())
    return Else;
  if (Condition->Kind == TermKind::Not)
    return choice(Condition->operand(0), Else, Then);
  if (Then->Kind == TermKind::Choice && Then->operand(0) == Condition)
    return choice(Condition, Then->operand(1), Else);
  if (Else->Kind == TermKind::Choice && Else->operand(0) == Condition)
    return choice(Condition, Then, Else->operand(2));
  if (Then->isBoolean() && Else->isBoolean())
    return either(both(Condition, Then), both(negate(Condition), Else));

  const Term *Base = Then->base();
  if (Base && Base == Else->base())
    return add(Base,
               choice(Condition, subtract(Then, Base), subtract(Else, Base)));
  Traits Known = {Then->Bounds.hull(Else->Bounds)};
  if (Base || Else->base())
    Known.Points = Pointing::Unknown;
  // `c ? n : 0` stays a choice however large `n` is, since zero means "none".
  else if ((Then->is(0) || Else->is(0)) && Then->Weight + Else->Weight > 2 &&
           Condition->Weight + Then->Weight + Else->Weight > MaxTermWeight / 2)
    return choice(Condition, abbreviate(Then), abbreviate(Else));
  return intern(TermKind::Choice, 0, {{Condition}, {Then}, {Else}}, Known);
}

} // namespace gputidy
