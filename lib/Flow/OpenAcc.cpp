#include "Flow/OpenAcc.h"
#include "Device/Clauses.h"
#include "Device/Side.h"
#include "Flow/AccCompute.h"
#include "Machine/Lanes.h"
#include "Model/Finding.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace gputidy {
namespace {

class Directive : AccDirective {
public:
  Directive(Interpreter &I, const OpenACCConstructStmt &S)
      : AccDirective(I.M, findQueue(I, S)), I(I), S(S) {}

  void run();

private:
  static std::optional<NamedLane> findQueue(Interpreter &I,
                                            const OpenACCConstructStmt &S);
  void addItem(const OpenACCClause &Clause, const Expr *Item);
  void useDeviceAddresses();

  Interpreter &I;
  const OpenACCConstructStmt &S;
};

} // namespace

static bool isMapping(const OpenACCClause *Clause) {
  return isa<OpenACCCopyClause, OpenACCCopyInClause, OpenACCCopyOutClause,
             OpenACCCreateClause, OpenACCPresentClause, OpenACCDeleteClause,
             OpenACCDeviceResidentClause>(Clause);
}

std::optional<NamedLane> Directive::findQueue(Interpreter &I,
                                              const OpenACCConstructStmt &S) {
  const auto *Async = findClause<OpenACCAsyncClause>(S.clauses());
  if (!Async)
    return std::nullopt;
  if (!Async->hasIntExpr())
    return accQueue(I.M);
  const Value Number = I.evaluate(Async->getIntExpr());
  return accQueue(I.M, &Number, I.spelling(Async->getIntExpr()));
}

static bool hasModifier(const OpenACCClause &Given,
                        OpenACCModifierKind Wanted) {
  const auto Modifiers =
      llvm::TypeSwitch<const OpenACCClause *, OpenACCModifierKind>(&Given)
          .Case<OpenACCCopyClause, OpenACCCopyInClause, OpenACCCopyOutClause,
                OpenACCCreateClause>(
              [](const auto *Clause) { return Clause->getModifierList(); })
          .Default(OpenACCModifierKind::Invalid);
  return isOpenACCModifierBitSet(Modifiers, Wanted);
}

void Directive::addItem(const OpenACCClause &Clause, const Expr *Item) {
  const Section Data = evaluateSection(I, Item);
  std::string Name;
  llvm::raw_string_ostream(Name) << Clause.getClauseKind();
  const bool IsUpdate = isa<OpenACCUpdateConstruct>(S);
  DataAction Action = {I.U.Out.text(quoted(IsUpdate ? "update" : Name))};
  Action.CopiesIn =
      isa<OpenACCCopyClause, OpenACCCopyInClause, OpenACCDeviceClause>(Clause);
  Action.CopiesOut = isa<OpenACCCopyClause, OpenACCCopyOutClause>(Clause);
  Action.NeedsPresent =
      isa<OpenACCPresentClause>(Clause) ||
      (IsUpdate && !findClause<OpenACCIfPresentClause>(S.clauses()));
  Action.IsStructured = bodyOf(S) != nullptr;
  Action.Finalizes = findClause<OpenACCFinalizeClause>(S.clauses()) != nullptr;
  using enum OpenACCModifierKind;
  Action.AlwaysIn = hasModifier(Clause, Always | AlwaysIn);
  Action.AlwaysOut = hasModifier(Clause, Always | AlwaysOut);
  const Place Start = I.M.locate(Data.Start.T);
  if (Start && hasModifier(Clause, Zero))
    Start.In->HasDeviceAddress = true;
  add(Data, Action, I.U.Out.text(Name), I.spelling(sectionBase(Item)));
}

/// Inside `host_data`, a name stands for its device copy.
void Directive::useDeviceAddresses() {
  Rebinding Names(I);
  for (const OpenACCClause *Clause : S.clauses())
    for (const Expr *Item : variablesOf(*Clause)) {
      const Place At = I.M.locate(evaluateSection(I, Item).Start.T);
      if (At)
        At.In->HasDeviceAddress = true;
      if (const ValueDecl *Variable = rootVariable(Item)) {
        Names.bind(*Variable, I.unknownAddress());
      } else if (At) {
        At.In->Where = Space::Unknown;
        At.In->Untracked = true;
      }
    }
  I.execute(bodyOf(S));
}

void Directive::run() {
  // Compilers differ on whether a region's queue holds for what is inside it.
  if (!isAsync() && findClause<OpenACCAsyncClause>(I.Top->AccClauses))
    waitFor({});
  const llvm::SaveAndRestore Enclosing(I.Top->AccClauses);
  llvm::append_range(I.Top->AccClauses, S.clauses());
  for (const OpenACCClause *Clause : S.clauses()) {
    if (const auto *Wait = dyn_cast<OpenACCWaitClause>(Clause))
      waitFor(I.arguments(Wait->getQueueIdExprs()));
    I.M.SetsDefaultQueue |= isa<OpenACCDefaultAsyncClause>(Clause);
    for (const Expr *Item : variablesOf(*Clause)) {
      if (isMapping(Clause) || isa<OpenACCUpdateConstruct>(S))
        addItem(*Clause, Item);
      else if (isa<OpenACCAttachClause>(Clause))
        Table.attach(evaluateSection(I, Item).Start);
      else if (isa<OpenACCNoCreateClause>(Clause))
        I.M.untrack(evaluateSection(I, Item).Start.T);
    }
  }

  if (const auto *Wait = dyn_cast<OpenACCWaitConstruct>(&S)) {
    waitFor(I.arguments(Wait->getQueueIdExprs()));
  } else if (isa<OpenACCShutdownConstruct>(S)) {
    waitFor({});
    I.M.switchAccDevice();
  } else if (isa<OpenACCSetConstruct>(S)) {
    if (findClause<OpenACCDeviceNumClause>(S.clauses()) ||
        findClause<OpenACCDeviceTypeClause>(S.clauses()))
      I.M.switchAccDevice();
  } else if (isa<OpenACCUpdateConstruct>(S)) {
    update();
  } else if (isa<OpenACCEnterDataConstruct>(S)) {
    enterData();
  } else if (isa<OpenACCExitDataConstruct>(S)) {
    exitData();
  } else if (isa<OpenACCHostDataConstruct>(S)) {
    useDeviceAddresses();
  } else {
    enterData();
    if (isComputeConstruct(S))
      runCompute(I, S, Table);
    else
      I.execute(bodyOf(S));
    exitData(bodyOf(S) && !isComputeConstruct(S) ? bodyOf(S)->getEndLoc()
                                                 : SourceLocation());
  }
}

/// The condition under which the directive acts on the device.
static const Term *offloads(Interpreter &I, const OpenACCConstructStmt &S) {
  const Term *Holds = I.Terms.boolean(true);
  if (const auto *If = findClause<OpenACCIfClause>(S.clauses()))
    Holds = I.condition(If->getConditionExpr());
  if (const auto *Self = findClause<OpenACCSelfClause>(S.clauses());
      Self && isComputeConstruct(S))
    Holds = I.Terms.both(
        Holds, Self->hasConditionExpr()
                   ? I.Terms.negate(I.condition(Self->getConditionExpr()))
                   : I.Terms.boolean(false));
  return Holds;
}

void executeConstruct(Interpreter &I, const OpenACCConstructStmt &S) {
  if (I.Device && isa<OpenACCAtomicConstruct>(S)) {
    const llvm::SaveAndRestore Ordered(I.Device->InAtomic, true);
    I.execute(bodyOf(S));
  } else if (isa<OpenACCLoopConstruct>(S)) {
    runAccLoop(I, S);
  } else if (I.Device || !I.U.Options.AccOffload) {
    I.execute(bodyOf(S));
  } else {
    I.M.branch(
        offloads(I, S), [&] { Directive(I, S).run(); },
        [&] { I.execute(bodyOf(S)); });
  }
}

void executeDeclare(Interpreter &I, const OpenACCDeclareDecl &D) {
  if (I.Device || !I.U.Options.AccOffload)
    return;
  llvm::append_range(I.Top->AccClauses, D.clauses());
  // Its mappings end with the function, which is not followed.
  for (const OpenACCClause *Clause : D.clauses())
    for (const Expr *Item : variablesOf(*Clause))
      I.M.forEachPlace(evaluateSection(I, Item).Start.T, [&](Place At) {
        At.In->ServesGpu = true;
        I.M.mapping(*At.In) = Mapping::unknown();
        At.In->Untracked = true;
        I.M.untrackHeld(*At.In);
      });
}

} // namespace gputidy
