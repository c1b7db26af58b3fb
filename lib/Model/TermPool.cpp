// Interning terms, and arithmetic on them.

#include "Model/Term.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"

using namespace llvm;

namespace gputidy {

TermPool::TermPool() : Undefined(intern(TermKind::Undefined, 0, {}, {})) {}

/// LLVM's own takes a tenth of the analysis.
static uint32_t hashOf(TermKind Kind, int64_t Constant,
                       ArrayRef<Operand> Operands) {
  auto Hash = static_cast<uint64_t>(Kind);
  auto Mix = [&](uint64_t Part) {
    Hash = (rotl(Hash, 29) ^ Part) * 0x9E3779B97F4A7C15;
  };
  Mix(Constant);
  for (const Operand &Part : Operands)
    Mix(rotl(static_cast<uint64_t>(Part.Factor), 32) ^ Part.Value->Id);
  Mix(0);
  return Hash >> 32;
}

struct TermPool::Recipe {
  Recipe(TermKind Kind, int64_t Constant, ArrayRef<Operand> Operands,
         Pointing Points = Pointing::No)
      : Kind(Kind), Points(Points), Constant(Constant), Operands(Operands),
        Hash(hashOf(Kind, Constant, Operands)) {}

  TermKind Kind;
  Pointing Points;
  int64_t Constant;
  ArrayRef<Operand> Operands;
  uint32_t Hash;
};

unsigned TermPool::Entry::getHashValue(const Recipe &Of) { return Of.Hash; }

bool TermPool::Entry::isEqual(const Recipe &A, const Entry &B) {
  return A.Hash == B.Hash && B.Made && A.Kind == B.Kind &&
         A.Points == B.Made->Points && A.Constant == B.Made->Constant &&
         std::ranges::equal(
             A.Operands,
             ArrayRef(reinterpret_cast<const Operand *>(B.Made + 1), B.Count),
             [](const Operand &X, const Operand &Y) {
               return X.Value == Y.Value && X.Factor == Y.Factor;
             });
}

const Term *TermPool::find(const Recipe &Wanted) const {
  const auto Existing = Interned.find_as(Wanted);
  return Existing == Interned.end() ? nullptr : Existing->Made;
}

const Term *TermPool::intern(TermKind Kind, int64_t Constant,
                             ArrayRef<Operand> Operands, const Traits &Known) {
  const Recipe Wanted(Kind, Constant, Operands, Known.Points);
  const Term *Existing = find(Wanted);
  return Existing ? Existing : make(Wanted, Known);
}

const Term *TermPool::abbreviate(const Term *T) {
  return T->Weight == 1 ? T : intern(TermKind::Symbol, 0, {{T}}, *T);
}

const Term *TermPool::make(const Recipe &Wanted, const Traits &Known) {
  const auto &[Kind, Points, Constant, Operands, Hash] = Wanted;
  auto *T = new (Arena.Allocate(
      sizeof(Term) + Operands.size() * sizeof(Operand), alignof(Term))) Term;
  auto *Own = reinterpret_cast<Operand *>(T + 1);
  llvm::uninitialized_copy(Operands, Own);
  static_cast<Traits &>(*T) = Known;
  T->Kind = Kind;
  T->Id = NextId++;
  T->Constant = Constant;
  for (const Operand &Part : Operands) {
    T->Varies |= Part.Value->Varies;
    T->Newest = std::max(T->Newest, Part.Value->Newest);
    T->Weight = SaturatingAdd(T->Weight, Part.Value->Weight);
  }
  if (Kind == TermKind::Sum
          ? Operands.size() > MaxSummands
          : Kind == TermKind::Symbol ||
                (T->Weight > MaxTermWeight && Kind != TermKind::Not)) {
    T->Kind = TermKind::Symbol;
    T->Weight = 1;
  } else {
    T->Operands = {Own, Operands.size()};
  }
  Interned.insert({T, Hash, static_cast<uint32_t>(Operands.size()), Kind});
  return T;
}

const Term *TermPool::real(double V) {
  return intern(TermKind::Real, bit_cast<int64_t>(V), {}, {});
}

const Term *TermPool::symbol(const Traits &Known) {
  auto *T = new (Arena) Term;
  static_cast<Traits &>(*T) = Known;
  T->Id = T->Newest = NextId++;
  return T;
}

const Term *TermPool::oldestSymbol(const Traits &Known) {
  const Term *T = symbol(Known);
  const_cast<Term *>(T)->Newest = 0;
  return T;
}

const Term *TermPool::opaque(int64_t Function, ArrayRef<const Term *> Arguments,
                             const Traits &Known) {
  SmallVector<Operand, 4> Operands;
  for (const Term *Argument : Arguments)
    Operands.push_back({Argument});
  return intern(TermKind::Opaque, Function, Operands, Known);
}

void TermPool::name(const Term *T, StringRef Name) {
  if (T->Name.empty() && !T->isConstant())
    const_cast<Term *>(T)->Name = Name;
}

const Term *TermPool::overflowed(const Term *A, const Term *B) {
  return opaque(opaque::Overflow, {A, B, symbol()});
}

const Term *TermPool::sum(int64_t Constant, ArrayRef<Operand> Summands) {
  if (Summands.empty())
    return constant(Constant);
  if (Constant == 0 && Summands.size() == 1 && Summands[0].Factor == 1)
    return Summands[0].Value;
  const Recipe Wanted(TermKind::Sum, Constant, Summands);
  if (const Term *Existing = find(Wanted))
    return Existing;
  Interval Bounds = Interval::exactly(Constant);
  for (const Operand &Summand : Summands) {
    if (Summand.Factor <= Interval::Min)
      return overflowed(Summand.Value, Summand.Value);
    Bounds = Bounds + Summand.Value->Bounds * Summand.Factor;
  }
  return make(Wanted, {Bounds});
}

const Term *TermPool::addMultiple(const Term *A, const Term *B, int64_t Times) {
  int64_t Constant = 0;
  if (A->isUndefined() || B->isUndefined() ||
      MulOverflow(B->addend(), Times, Constant) ||
      AddOverflow(A->addend(), Constant, Constant))
    return overflowed(A, B);
  ArrayRef<Operand> Left = A->summands();
  if (B->isConstant() || Times == 0)
    return sum(Constant, Left);
  SmallVector<Operand, 16> Merged;
  for (Operand Next : B->summands()) {
    while (!Left.empty() && Left.front().Value->Id < Next.Value->Id)
      Merged.push_back(Left.consume_front());
    if (MulOverflow(Next.Factor, Times, Next.Factor) ||
        (!Left.empty() && Left.front().Value == Next.Value &&
         AddOverflow(Left.consume_front().Factor, Next.Factor, Next.Factor)))
      return overflowed(A, B);
    if (Next.Factor != 0)
      Merged.push_back(Next);
  }
  append_range(Merged, Left);
  return sum(Constant, Merged);
}

const Term *TermPool::add(const Term *A, const Term *B) {
  if (A->is(0) || B->is(0))
    return A->is(0) ? B : A;
  return A->isConstant() ? addMultiple(B, A, 1) : addMultiple(A, B, 1);
}

const Term *TermPool::subtract(const Term *A, const Term *B) {
  return B->is(0) ? A : addMultiple(A, B, -1);
}

const Term *TermPool::multiply(const Term *A, int64_t B) {
  return B == 1 ? A : addMultiple(constant(0), A, B);
}

const Term *TermPool::reduce(const Term *A, int64_t Divisor) {
  SmallVector<Operand, 8> Summands(A->summands());
  for (Operand &Summand : Summands)
    Summand.Factor /= Divisor;
  return sum(0, Summands);
}

static SmallVector<Operand, 4> factorsOf(const Term *T) {
  if (T->Kind == TermKind::Product)
    return SmallVector<Operand, 4>(T->Operands);
  return {{T}};
}

const Term *TermPool::monomial(const Term *A, const Term *B) {
  SmallVector<Operand, 4> Factors = factorsOf(A);
  Factors.append(factorsOf(B));
  sort(Factors, [](const Operand &X, const Operand &Y) {
    return X.Value->Id < Y.Value->Id;
  });
  return intern(TermKind::Product, 0, Factors, {A->Bounds * B->Bounds});
}

const Term *TermPool::multiply(const Term *A, const Term *B) {
  if (A->isConstant() || B->isConstant())
    return A->isConstant() ? multiply(B, A->Constant)
                           : multiply(A, B->Constant);
  const auto Left = A->summands();
  const auto Right = B->summands();
  if (A->isUndefined() || B->isUndefined() ||
      Left.size() * Right.size() > MaxSummands)
    return overflowed(A, B);
  const Term *Result = multiply(B, A->addend());
  for (const Operand &X : Left) {
    const Term *Row = multiply(X.Value, B->addend());
    for (const Operand &Y : Right)
      Row = addMultiple(Row, monomial(X.Value, Y.Value), Y.Factor);
    Result = addMultiple(Result, Row, X.Factor);
  }
  return Result;
}

const Term *TermPool::divideExactly(const Term *A, const Term *B) {
  if (A == B && !B->is(0))
    return constant(1);
  const auto Divisor = B->summands();
  if (Divisor.size() > 1 || (Divisor.size() == 1 && B->addend() != 0))
    return nullptr;
  const int64_t Number = Divisor.empty() ? B->Constant : Divisor[0].Factor;
  if (Number == 0 || A->addend() <= Interval::Min ||
      (Divisor.empty() ? A->addend() % Number : A->addend()) != 0)
    return nullptr;

  const Term *Result = constant(A->addend() / Number);
  if (Divisor.empty())
    return A->stride() % Number == 0 ? add(reduce(A, Number), Result) : nullptr;
  for (const Operand &Summand : A->summands()) {
    if (Summand.Factor % Number != 0)
      return nullptr;
    SmallVector<Operand, 4> Factors = factorsOf(Summand.Value);
    for (const Operand &Gone : factorsOf(Divisor[0].Value)) {
      auto *Match = find_if(
          Factors, [&](const Operand &F) { return F.Value == Gone.Value; });
      if (Match == Factors.end())
        return nullptr;
      Factors.erase(Match);
    }
    const Term *Part = constant(Summand.Factor / Number);
    for (const Operand &Factor : Factors)
      Part = multiply(Part, Factor.Value);
    Result = add(Result, Part);
  }
  return Result;
}

const Term *TermPool::divide(const Term *A, const Term *B) {
  if (const Term *Exact = divideExactly(A, B))
    return Exact;
  const Interval Bounds = A->Bounds / B->Bounds;
  if (Bounds.isPoint())
    return constant(Bounds.Low);
  return intern(TermKind::Quotient, 0, {{A}, {B}}, {Bounds});
}

const Term *TermPool::remainder(const Term *A, const Term *B) {
  if (A->isConstant() && B->isConstant() && B->Constant > 0)
    return constant(A->Constant % B->Constant);
  if (divideExactly(A, B))
    return constant(0);
  if (A->Bounds.Low >= 0 && A->Bounds.High < B->Bounds.Low)
    return A;
  return intern(TermKind::Remainder, 0, {{A}, {B}}, {A->Bounds % B->Bounds});
}

const Term *
TermPool::rewrite(const Term *T,
                  function_ref<const Term *(const Term *)> Replace) {
  if (const Term *Replacement = Replace(T))
    return Replacement;
  SmallVector<const Term *, 4> Parts;
  bool Changed = false;
  for (const Operand &Part : T->Operands) {
    Parts.push_back(rewrite(Part.Value, Replace));
    Changed |= Parts.back() != Part.Value;
  }
  if (!Changed)
    return T;

  const Term *Result = constant(T->Kind == TermKind::Sum ? T->Constant : 1);
  switch (T->Kind) {
  case TermKind::Sum:
    for (auto [Part, Old] : zip(Parts, T->Operands))
      Result = addMultiple(Result, Part, Old.Factor);
    return Result;
  case TermKind::Product:
    for (const Term *Part : Parts)
      Result = multiply(Result, Part);
    return Result;
  case TermKind::Quotient:
    return divide(Parts[0], Parts[1]);
  case TermKind::Remainder:
    return remainder(Parts[0], Parts[1]);
  case TermKind::IsZero:
    return isZero(Parts[0]);
  case TermKind::IsNegative:
    return isNegative(Parts[0]);
  case TermKind::And:
    return all(Parts);
  case TermKind::Not:
    return negate(Parts[0]);
  case TermKind::Choice:
    return choice(Parts[0], Parts[1], Parts[2]);
  default:
    if (T->isBitwise() && Parts[0]->isConstant() && Parts[1]->isConstant())
      if (const std::optional<int64_t> Folded =
              compute(*T, {Parts[0]->Constant, Parts[1]->Constant}))
        return constant(*Folded);
    return opaque(
        T->Constant, Parts,
        {T->Bounds, T->Varies & ~(AnyDimension | Counted), T->Points});
  }
}

const Term *TermPool::substitute(const Term *T, const Term *Symbol,
                                 const Term *With) {
  return rewrite(T, [&](const Term *Part) -> const Term * {
    if (Part == Symbol)
      return With;
    return Part->Id < Symbol->Id ? Part : nullptr;
  });
}

} // namespace gputidy
