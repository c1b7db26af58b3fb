// The kernels, launches, compute regions, copies and releases in the source.

#include "Fortran/Runner.h"
#include "Machine/Grid.h"

using namespace llvm;

namespace gputidy::fortran {

using enum acc::Clause;
using Adder = function_ref<void(PlaceKind, SourceLocation)>;

static void addDirective(const Stmt &S, Adder Add) {
  if (S.isAccCompute())
    Add(PlaceKind::Region, S.Loc);
  for (const Clause &Next : S.Clauses)
    if (is_contained(
            {ACCC_copy, ACCC_copyin, ACCC_copyout, ACCC_device, ACCC_host},
            Next.Is) ||
        (Next.Is == ACCC_self && S.Directive == acc::ACCD_update))
      for (const Expr *Item : Next.Operands)
        Add(PlaceKind::Copy, Item->Range.getBegin());
}

/// On the host, an assignment to or from device data is a copy.
static void addAssignment(const Stmt &S, Adder Add) {
  for (const Expr *Side : S.Operands)
    if (const Variable *Named = Side->array().Named;
        Side->isDesignator() && Named && isDeviceOnly(Named->Where)) {
      Add(PlaceKind::Copy, Side->Range.getBegin());
      return;
    }
}

static void addCalls(const Stmt &S, Adder Add) {
  for (const Expr *Operand : S.Operands)
    forEachExpr(Operand, [&](const Expr &E) {
      if (E.Target && E.Target->Row)
        if (const std::optional<PlaceKind> Kind = E.Target->Row->placeKind())
          Add(*Kind, E.Range.getBegin());
    });
}

static void search(ArrayRef<Stmt> Code, bool OnDevice, Cause Unreached,
                   Unit &U) {
  for (const Stmt &S : Code) {
    auto Add = [&](PlaceKind Kind, SourceLocation Loc) {
      Cause Why = {Kind == PlaceKind::Copy ? Reason::SizeUnknown
                                           : Reason::OriginUnknown};
      if (Kind == PlaceKind::Launch)
        Why = ChildGrid;
      U.Out.Places.push_back(
          {Kind, Loc, U.Reached.contains(&S) ? Why : Unreached});
    };
    if (S.Is == Stmt::Launch)
      Add(PlaceKind::Launch, S[0]->Range.getBegin());
    else if (S.Is == Stmt::CufKernel)
      Add(PlaceKind::Region, S.Loc);
    else if (S.Is == Stmt::Acc && U.Options.AccOffload)
      addDirective(S, Add);
    else if (S.Is == Stmt::Assign && !OnDevice)
      addAssignment(S, Add);
    else if (S.Is == Stmt::Deallocate && S[0]->Named &&
             isGpuMemory(S[0]->Named->Where))
      Add(PlaceKind::Release, S.Loc);
    addCalls(S, Add);
    search(S.Body, OnDevice || startsDeviceCode(S), Unreached, U);
    search(S.Else, OnDevice, Unreached, U);
  }
}

void listPlaces(const Program &Source, Unit &U) {
  for (const Procedure *Next : Source.Defined) {
    const Cause *Limit = U.CutShort.lookup(Next);
    const Cause Unreached = Limit ? *Limit : Cause{Reason::NotReached};
    if (Next->IsKernel)
      U.Out.Places.push_back({PlaceKind::Kernel, Next->Loc, Unreached});
    search(Next->Body, !Next->IsForHost, Unreached, U);
  }
  for (const Procedure *Next : Source.Broken)
    if (Next->IsKernel)
      U.Out.Places.push_back(
          {PlaceKind::Kernel, Next->Loc, {Reason::ParseError}});
}

} // namespace gputidy::fortran
