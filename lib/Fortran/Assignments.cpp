// `=` and `=>`.

#include "Fortran/Runner.h"

using namespace llvm;

namespace gputidy::fortran {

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
static void reallocate(Runner &R, const Expr &Target, const Expr &Source) {
  const Reference Old = R.locate(Target);
  const Expr *Like = shapeGiver(Source);
  if (!Old.Address->is(0) &&
      (Source.Rank == 0 ||
       (Like && R.elementCount(R.locate(*Like)) == R.elementCount(Old))))
    return;
  R.loseSight(Old);
  R.writeDescriptor(R.descriptorOf(Target),
                    R.nowhere(*Target.Type, Target.Rank));
}

void assign(Runner &R, const Expr &Target, const Expr &Source) {
  if (!R.Device && isTransfer(Target, Source))
    R.waitForDefaultStream();
  if (Target.Named && Target.Named->Is == Variable::Allocatable)
    reallocate(R, Target, Source);
  const Reference To = R.locate(Target);
  R.forEachElement(To, Target.Range.getBegin(), [&] {
    if (Source.Is != Expr::Dim3) {
      const Value V = R.convert(R.evaluate(Source), *Source.Type, *Target.Type);
      if (Target.Is == Expr::Name && V.T->Kind == TermKind::Symbol)
        TermPool::name(V.T, Target.Text);
      R.write(To, V, &Target);
      return;
    }
    const Term *Address = To.Address;
    for (const Expr *Size : Source.Operands) {
      const DataType &Word = *Source.Named->Type;
      R.write({Address, &Word}, R.convert(R.evaluate(*Size), *Size->Type, Word),
              nullptr);
      Address = R.Terms.add(Address, static_cast<int64_t>(Word.Size));
    }
  });
}

void point(Runner &R, const Expr &Pointer, const Expr *Target) {
  Reference To = {R.Terms.constant(0)};
  if (Target && Target->isDesignator() && Target->Rank == Pointer.Rank) {
    To = R.locate(*Target);
  } else if (Target) {
    for (const Expr *Part :
         Target->isDesignator() ? ArrayRef(Target) : ArrayRef(Target->Operands))
      if (Part)
        R.loseSight(R.locate(*Part));
    To = R.nowhere(*Pointer.Type, Pointer.Rank);
  }
  R.writeDescriptor(R.descriptorOf(Pointer), To);
}

} // namespace gputidy::fortran
