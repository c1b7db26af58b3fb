// `=`, `=>`, `allocate` and `deallocate`.

#include "FromFlang/Symbols.h"

using namespace llvm;

namespace gputidy::fortran {

using Form = ir::Expr;

/// Whether CUDA Fortran may carry out a host's assignment as a blocking copy.
static bool isTransfer(const Expr &Target, const Expr &Source) {
  bool Found = false;
  for (const Expr *Side : {&Target, &Source}) {
    forEachExpr(Side, [&](const Expr &E) {
      Found |=
          E.Named && isDeviceOnly(E.Named->Where) && Source.Is != Expr::Call;
    });
    const Variable *Array = Side->Rank > 0 ? Side->array().Named : nullptr;
    Found |= Array && Array->Where == Space::Managed;
  }
  return Found;
}

/// An array in the expression that has the shape of its value, or null.
static const Expr *shapeGiver(const Expr &E) {
  if (E.Rank == 0 || E.isDesignator())
    return E.Rank == 0 ? nullptr : &E;
  if (E.Is == Expr::Binary || (E.Target && E.Target->IsElemental))
    for (const Expr *Operand : E.Operands)
      if (const Expr *Found = Operand ? shapeGiver(*Operand) : nullptr)
        return Found;
  return nullptr;
}

/// An allocatable array takes the shape of what is assigned to it.
static const ir::Expr &reallocate(Symbols &S, const Expr &Target,
                                  const Expr &Source) {
  const Expr *Like = shapeGiver(Source);
  return S.Make
      .effect(Form::Reallocate,
              {&lowerPlace(S, Target), Like ? &lowerPlace(S, *Like) : nullptr})
      .set(Form::Fills, Source.Rank == 0);
}

static const ir::Expr &assignElement(Symbols &S, const Expr &Target,
                                     const ir::Expr &Address,
                                     const Expr &Source) {
  ir::Builder &Make = S.Make;
  if (Source.Is == Expr::Dim3) {
    const DataType &Word = *Source.Named->Type;
    SmallVector<const ir::Expr *> Steps;
    for (const auto [Axis, Size] : enumerate(Source.Operands))
      Steps.push_back(
          &Make.store(Make.member(Address, Axis * Word.Size, S.type(Word)),
                      S.type(Word), lowerAs(S, *Size, Word)));
    return Make.sequence(Steps);
  }
  // A struct goes to the device as it is, with the addresses in it.
  if (Target.Type->Kind == DataType::Record && Target.Rank == 0 &&
      Source.isDesignator() && Source.Type == Target.Type &&
      Target.array().Named && isDeviceOnly(Target.array().Named->Where) &&
      !mayBeOnDevice(S, Source)) {
    ir::Expr &Copy = Make.effect(Form::Copy, {&Address, &lowerPlace(S, Source)})
                         .set(Form::Transfers);
    Copy.Of = &S.type(*Target.Type);
    Copy.Written = &spellingOf(S, Target);
    Copy.WrittenSource = &spellingOf(S, Source);
    return Copy;
  }
  return store(S, Target, Address, lowerAs(S, Source, *Target.Type));
}

ir::Expr &lowerAssignment(Symbols &S, const Expr &Target, const Expr &Source) {
  const ir::Expr *Wait =
      isTransfer(Target, Source) ? &S.Make.effect(Form::Wait) : nullptr;
  const ir::Expr *Resize =
      Target.Named && Target.Named->Is == Variable::Allocatable
          ? &reallocate(S, Target, Source)
          : nullptr;
  const ir::Expr &Address = lowerPlace(S, Target);
  if (Target.Rank == 0)
    return S.Make.sequence(
        {Wait, Resize, &assignElement(S, Target, Address, Source)});
  const auto [Array, Name] = bindOnce(S, Address);
  ir::Expr &Each = S.Make.effect(
      Form::ForEach, {Array, &assignElement(S, Target, *Name, Source)});
  Each.Loc = Target.Range.Begin;
  return S.Make.sequence({Wait, Resize, &Each});
}

/// The target of `p(0:) => a`, or of `p(1:m, 1:n) => a`.
static ir::Expr &withBounds(Symbols &S, const Expr &Target,
                            ArrayRef<const Expr *> Bounds) {
  const bool IsRemapped = Bounds[1] != nullptr;
  ir::Expr *Data = &lowerPlace(S, Target);
  if (IsRemapped)
    Data = &S.Make.make(Form::Packed, *Data->Yields, Data);
  Data->Rank = Target.Rank;
  ir::Expr &New = S.Make.make(IsRemapped ? Form::Layout : Form::Rebound,
                              S.type(*Target.Type), Data);
  for (const Expr *Next : Bounds)
    if (Next)
      New.Operands.push_back(lower(S, Next));
  New.Rank = Bounds.size() / 2;
  return New;
}

ir::Expr &lowerPointing(Symbols &S, const Expr &Pointer, const Expr *Target,
                        ArrayRef<const Expr *> Bounds) {
  const ir::Expr *To = nullptr;
  if (Target && Target->isDesignator() && !Bounds.empty()) {
    To = &withBounds(S, *Target, Bounds);
  } else if (Target && Target->isDesignator() && Target->Rank == Pointer.Rank) {
    To = &lowerPlace(S, *Target);
  } else if (Target) {
    SmallVector<const ir::Expr *> Steps;
    for (const Expr *Part :
         Target->isDesignator() ? ArrayRef(Target) : ArrayRef(Target->Operands))
      if (Part)
        Steps.push_back(&forget(S, *Part, /*LosesSight=*/true));
    Steps.push_back(&nowhere(S, *Pointer.Type, Pointer.Rank));
    To = &S.Make.sequence(Steps);
  }
  return S.Make.effect(Form::Point, {&lowerDescriptor(S, Pointer), To});
}

ir::Expr &allocate(Symbols &S, const Expr &Target,
                   ArrayRef<const ir::Expr *> Bounds, Location Loc) {
  if (!Target.Named || !S.variable(*Target.Named).hasDescriptor())
    return S.Make.unknownAddress();
  ir::Expr &Shape = S.Make.make(Form::Layout, S.type(*Target.Type));
  Shape.Operands = {nullptr};
  append_range(Shape.Operands, Bounds);
  Shape.Operands.resize(1 + 2 * Target.Rank);
  ir::Expr &New = S.Make.make(Form::AllocateArray, *S.Make.Into.Address,
                              {&lowerDescriptor(S, Target), &Shape});
  New.Named = &S.variable(*Target.Named);
  New.Text = S.text(Target.Text);
  New.Range = Target.Range;
  New.Loc = Loc;
  return New;
}

ir::Expr &deallocate(Symbols &S, const Expr &Target, Location Loc) {
  if (!Target.Named || !S.variable(*Target.Named).hasDescriptor())
    return S.Make.effect(Form::Void);
  ir::Expr &New = S.Make.effect(Form::Deallocate, &lowerDescriptor(S, Target));
  New.Named = &S.variable(*Target.Named);
  New.Loc = Loc;
  return New;
}

} // namespace gputidy::fortran
