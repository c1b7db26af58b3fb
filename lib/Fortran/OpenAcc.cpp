// OpenACC's directives as the host meets them.

#include "Fortran/Runner.h"
#include "Machine/Lanes.h"
#include "Model/Finding.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace gputidy::fortran {

using enum acc::Clause;
using namespace acc;

static std::optional<NamedLane> queueOf(Runner &R, const Stmt &S) {
  const Clause *Async = S.find(ACCC_async);
  if (!Async)
    return std::nullopt;
  if (Async->Operands.empty())
    return accQueue(R.M);
  const Value Number = R.evaluate(*Async->Operands[0]);
  return accQueue(R.M, &Number, Async->Operands[0]->Text);
}

static void addItems(Runner &R, const Stmt &S, const Clause &Given,
                     AccDirective &Into) {
  const bool IsUpdate = S.Directive == ACCD_update;
  const StringRef Name = acc::getOpenACCClauseName(Given.Is);
  DataAction Action = {R.M.Out.text(quoted(IsUpdate ? "update" : Name))};
  Action.CopiesIn =
      is_contained({ACCC_copy, ACCC_copyin, ACCC_device}, Given.Is);
  Action.CopiesOut = Given.Is == ACCC_copy || Given.Is == ACCC_copyout;
  Action.NeedsPresent =
      Given.Is == ACCC_present || (IsUpdate && !S.find(ACCC_if_present));
  Action.IsStructured = S.EndLoc.isValid();
  Action.Finalizes = S.find(ACCC_finalize) != nullptr;
  for (const Expr *Item : Given.Operands) {
    const Section Data = sectionOf(R, *Item);
    if (const Place Start = R.M.locate(Data.Start.T); Start && Given.IsModified)
      Start.In->HasDeviceAddress = true;
    // Some compilers copy a derived type deeply.
    if (!Item->Type->isScalar())
      R.M.forEachPlace(Data.Start.T,
                       [&](Place At) { R.M.untrackHeld(*At.In); });
    Into.add(Data, Action, Name, Item->array().Text);
  }
}

static void readClause(Runner &R, const Stmt &S, const Clause &Given,
                       AccDirective &Into) {
  R.M.SetsDefaultQueue |= Given.Is == ACCC_default_async;
  if (Given.Is == ACCC_wait) {
    SmallVector<Value> Numbers;
    for (const Expr *Number : Given.Operands)
      Numbers.push_back(R.evaluate(*Number));
    Into.waitFor(Numbers);
  } else if (is_contained({ACCC_copy, ACCC_copyin, ACCC_copyout, ACCC_create,
                           ACCC_present, ACCC_delete, ACCC_device, ACCC_host},
                          Given.Is) ||
             (Given.Is == ACCC_self && S.Directive == ACCD_update)) {
    addItems(R, S, Given, Into);
  } else if (Given.Is == ACCC_no_create || Given.Is == ACCC_deviceptr) {
    for (const Expr *Item : Given.Operands)
      R.M.untrack(R.locate(*Item).Address);
  } else if (S.Directive == ACCD_set &&
             (Given.Is == ACCC_device_num || Given.Is == ACCC_device_type)) {
    R.M.switchAccDevice();
  }
}

/// Inside `host_data`, a name stands for its device copy.
static void useDeviceAddresses(Runner &R, const Stmt &S) {
  const SaveAndRestore Names(R.Top->Names);
  for (const Clause &Given : S.Clauses)
    for (const Expr *Item : Given.Is == ACCC_use_device
                                ? ArrayRef(Given.Operands)
                                : ArrayRef<const Expr *>()) {
      const Expr &Whole = Item->array();
      R.M.forEachPlace(R.locate(Whole).Address, [&](Place At) {
        At.In->HasDeviceAddress = true;
        if (Whole.Is != Expr::Name)
          At.In->Where = Space::Unknown;
      });
      if (Whole.Is == Expr::Name)
        R.Top->Names[Whole.Named] = {R.nowhere(*Whole.Type, Whole.Rank)};
    }
  R.execute(S.Body);
}

static void offload(Runner &R, const Stmt &S) {
  AccDirective Own(R.M, queueOf(R, S));
  // Compilers differ on whether a region's queue holds for what is inside it.
  if (!Own.isAsync() && any_of(R.Top->Constructs, [](const Stmt *Outer) {
        return Outer->find(ACCC_async);
      }))
    Own.waitFor({});
  const SaveAndRestore Enclosing(R.Top->Constructs);
  R.Top->Constructs.push_back(&S);
  for (const Clause &Given : S.Clauses)
    readClause(R, S, Given, Own);
  if (S.Directive == ACCD_shutdown) {
    Own.waitFor({});
    R.M.switchAccDevice();
  } else if (S.Directive == ACCD_update) {
    Own.update();
  } else if (S.Directive == ACCD_enter_data) {
    Own.enterData();
  } else if (S.Directive == ACCD_exit_data) {
    Own.exitData();
  } else if (S.Directive == ACCD_host_data) {
    useDeviceAddresses(R, S);
  } else {
    Own.enterData();
    if (S.isAccCompute())
      runCompute(R, S, Own.Table);
    else
      R.execute(S.Body);
    Own.exitData(S.isAccCompute() ? SourceLocation() : S.EndLoc);
  }
}

/// The condition under which the directive acts on the device.
static const Term *offloads(Runner &R, const Stmt &S) {
  const Clause *If = S.find(ACCC_if);
  const Term *Holds = If ? R.condition(If->Operands[0]) : R.Terms.boolean(true);
  if (const Clause *Self = S.isAccCompute() ? S.find(ACCC_self) : nullptr)
    Holds = R.Terms.both(Holds,
                         Self->Operands.empty()
                             ? R.Terms.boolean(false)
                             : R.Terms.negate(R.condition(Self->Operands[0])));
  return Holds;
}

void runDirective(Runner &R, const Stmt &S) {
  if (R.Device && S.Directive == ACCD_atomic) {
    const SaveAndRestore Ordered(R.Device->InAtomic, true);
    R.execute(S.Body);
  } else if (S.Directive == ACCD_loop) {
    runAccLoop(R, S);
  } else if (R.Device || S.Directive == ACCD_atomic ||
             !R.U.Options.AccOffload) {
    R.execute(S.Body);
  } else {
    R.M.branch(
        offloads(R, S), [&] { offload(R, S); }, [&] { R.execute(S.Body); });
  }
}

} // namespace gputidy::fortran
