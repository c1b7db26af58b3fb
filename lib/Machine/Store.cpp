#include "Machine/Store.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace gputidy {

Value choose(TermPool &Terms, const Term *Gate, const Value &A,
             const Value &B) {
  auto IsBlank = [](const Value &V) {
    return V.T->isUndefined() || V.T->is(0);
  };
  Value Result = IsBlank(A) ? B : A;
  if (!IsBlank(A) && !IsBlank(B)) {
    if (A.Scaled != B.Scaled)
      Result.Scaled = nullptr;
    if (A.Element != B.Element)
      Result.Element = nullptr;
  }
  Result.T = Terms.choice(Gate, A.T, B.T);
  Result.Reads = A.Reads | B.Reads;
  Result.IsFromNull = A.IsFromNull && B.IsFromNull;
  if (A.Wraps != B.Wraps && !Gate->isConstant())
    Result.Wraps = nullptr;
  else
    Result.Wraps = Gate->is(0) ? B.Wraps : A.Wraps;
  Result.HasUnit = A.HasUnit || B.HasUnit || A.Scaled || B.Scaled;
  return Result;
}

const Term *unknownAt(TermPool &Terms, const Object &Of, const Term *Version,
                      const Term *Offset, uint64_t Size, bool IsPointer) {
  const bool PerThread =
      ((Of.Address->Varies | Offset->Varies) & AnyDimension) != 0;
  return Terms.opaque(
      opaque::Load,
      {Of.Address, Version, Offset, Terms.constant(static_cast<int64_t>(Size))},
      {{},
       PerThread ? FromMemory : 0,
       IsPointer ? Pointing::Unknown : Pointing::No});
}

bool isUnset(const Term *T) {
  return T->isLoad() && T->operand(1)->isUndefined();
}

static bool mayOverlap(TermPool &Terms, const Cell &C, const Term *Offset,
                       uint64_t Size, bool IsPointer) {
  const Interval Touching = {1 - static_cast<int64_t>(Size),
                             static_cast<int64_t>(C.Size) - 1};
  if (C.SparesPointers && IsPointer && C.Size == Cell::ToEnd)
    return false;
  if (C.Offset->isConstant() && Offset->isConstant())
    return Touching.contains(Offset->Constant - C.Offset->Constant);
  const Term *Distance = Terms.subtract(Offset, C.Offset);
  const Interval Common = Distance->Bounds.intersect(Touching);
  if (Common.Low > Common.High)
    return false;
  if (Distance->isConstant())
    return true;
  // Different members of the elements of an array never meet.
  const int64_t Stride = Distance->stride();
  const int64_t Phase = mod(Distance->addend(), Stride);
  return !(C.SparesPointers && IsPointer) &&
         (Touching.contains(Phase) || Touching.contains(Phase - Stride));
}

Contents::Found Contents::read(TermPool &Terms, const Object &Of,
                               const Term *Offset, uint64_t Size,
                               bool IsPointer) const {
  auto Unknown = [&](const Term *Version) {
    return Value{unknownAt(Terms, Of, Version, Offset, Size, IsPointer)};
  };
  for (const Cell &C : reverse(Cells)) {
    if (C.Offset == Offset && C.Size == Size && C.Held.T)
      return {C.Held, &C};
    if (!mayOverlap(Terms, C, Offset, Size, IsPointer))
      continue;
    if (C.Version && Of.Where != Space::Private)
      return {Unknown(C.Version), &C};
    // Any of a thread's own values may be what it reads back.
    const Term *Version =
        Terms.opaque(opaque::Version,
                     {Terms.constant(C.Written), Terms.constant(variance())},
                     {{}, variance()});
    return {Unknown(Version), &C};
  }
  if (Rest->isUndefined() || (Rest->is(0) && Offset->isConstant()))
    return {{Rest}};
  return {Unknown(Rest)};
}

Variance Contents::variance() const {
  Variance Varies = Rest->Varies;
  for (const Cell &C : Cells)
    Varies |= (C.Held.T ? C.Held.T : C.Version)->Varies;
  return Varies;
}

uint32_t Contents::lastWritten() const {
  uint32_t Last = Rest->Kind == TermKind::Symbol ? Rest->Id : 0;
  for (const Cell &C : Cells)
    Last = std::max(Last, C.Written);
  return Last;
}

bool Contents::isFull() const { return Cells.size() >= MaxCells; }

void Contents::write(TermPool &Terms, Cell New) {
  if (!New.Version && (!New.Held.T || !New.Offset->isConstant()))
    New.Version = Terms.symbol();
  New.Written = Terms.clock();
  erase_if(Cells, [&](const Cell &Old) {
    if (New.SparesPointers && New.Size == Cell::ToEnd && !Old.SparesPointers)
      return false;
    if (Old.Offset == New.Offset)
      return Old.Size <= New.Size;
    return Old.Offset->isConstant() && New.Offset->isConstant() &&
           Old.Offset->Constant >= New.Offset->Constant &&
           Old.Offset->Constant - New.Offset->Constant + Old.Size <= New.Size;
  });
  if (isFull()) {
    Rest = Terms.symbol({{}, variance()});
    Cells.erase(Cells.begin(), Cells.begin() + MaxCells / 2);
  }
  Cells.push_back(New);
}

void Contents::forget(TermPool &Terms, Variance Varies) {
  Cells.clear();
  Rest = Terms.symbol({{}, Varies});
}

static bool isSame(const Cell &A, const Cell &B) {
  return A.Offset == B.Offset && A.Size == B.Size && A.Held.T == B.Held.T &&
         A.Version == B.Version;
}

static void addVtable(SmallVectorImpl<Vtable> &Into, const Vtable &New) {
  auto *Same = find_if(
      Into, [&](const Vtable &Old) { return Old.Offset == New.Offset; });
  if (Same == Into.end())
    Into.push_back(New);
  else if (Same->Class != New.Class)
    Same->Class = nullptr;
  else if (New.OnHost.Loc.isInvalid())
    Same->OnHost = {};
}

ContentsRef Contents::merge(TermPool &Terms, const Object &Of, const Term *Gate,
                            const Contents &A, const Contents &B) {
  auto Result = makeIntrusiveRefCnt<Contents>();
  Result->Acc = Mapping::merge(Terms, Gate, A.Acc, B.Acc);
  Result->Vtables = A.Vtables;
  for (const Vtable &Next : B.Vtables)
    addVtable(Result->Vtables, Next);
  auto Either = [&](const Term *OnA, const Term *OnB, bool Default) {
    const Term *Usual = Terms.boolean(Default);
    return OnA == OnB
               ? OnA
               : Terms.choice(Gate, OnA ? OnA : Usual, OnB ? OnB : Usual);
  };
  Result->Made = Either(A.Made, B.Made, true);
  Result->Freed = Either(A.Freed, B.Freed, false);
  Result->End = A.End ? A.End : B.End;
  if (A.Shown.Is == B.Shown.Is)
    Result->Shown = A.Shown;
  Result->Registered = A.Registered || B.Registered;
  Result->IsResized = A.IsResized || B.IsResized;
  if (A.Rest == B.Rest || A.Rest->isUndefined() || B.Rest->isUndefined())
    Result->Rest = A.Rest->isUndefined() ? B.Rest : A.Rest;
  else
    Result->Rest =
        Terms.symbol({{}, A.Rest->Varies | B.Rest->Varies | Gate->Varies});

  SmallVector<Cell> Unknown;
  SmallVector<Cell> Differing;
  for (const Contents *Side : {&A, &B}) {
    const Contents &Other = Side == &A ? B : A;
    for (const Cell &C : Side->Cells) {
      if (any_of(Other.Cells, [&](const Cell &D) { return isSame(C, D); })) {
        if (Side == &A)
          Result->Cells.push_back(C);
      } else {
        (C.Held.T ? Differing : Unknown).push_back(C);
      }
    }
  }
  for (const Cell &C : Unknown)
    Result->write(Terms, C);
  for (Cell &C : Differing) {
    const Found OnA = A.read(Terms, Of, C.Offset, C.Size, !C.SparesPointers);
    const Found OnB = B.read(Terms, Of, C.Offset, C.Size, !C.SparesPointers);
    C.Held = choose(Terms, Gate, OnA.Held, OnB.Held);
    Result->write(Terms, C);
    Result->Cells.back().Written = std::min(OnA.From ? OnA.From->Written : 0,
                                            OnB.From ? OnB.From->Written : 0);
  }
  return Result;
}

} // namespace gputidy
