#include "Flow/OpenAcc.h"
#include "Device/Clauses.h"
#include "Device/Side.h"
#include "Flow/AccCompute.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace gputidy {
namespace {

/// One directive on the host, with its queue and its data.
class Directive {
public:
  Directive(Interpreter &I, const OpenACCConstructStmt &S)
      : I(I), S(S), Queue(findQueue()), Table(I, Queue) {}

  void run();

private:
  std::optional<NamedLane> findQueue();
  void waitFor(llvm::ArrayRef<Expr *> Numbers);
  void enterData();
  void exitData();
  void useDeviceAddresses();

  Interpreter &I;
  const OpenACCConstructStmt &S;
  const std::optional<NamedLane> Queue;
  AccData Table;
  llvm::SmallVector<std::pair<const OpenACCClause *, Section>> Items;
};

} // namespace

static bool isMapping(const OpenACCClause *Clause) {
  return isa<OpenACCCopyClause, OpenACCCopyInClause, OpenACCCopyOutClause,
             OpenACCCreateClause, OpenACCPresentClause, OpenACCDeleteClause,
             OpenACCDeviceResidentClause>(Clause);
}

std::optional<NamedLane> Directive::findQueue() {
  const auto *Async = findClause<OpenACCAsyncClause>(S.clauses());
  if (!Async)
    return std::nullopt;
  if (!Async->hasIntExpr())
    return accQueue(I, nullptr, nullptr);
  const Value Number = I.evaluate(Async->getIntExpr());
  return accQueue(I, &Number, Async->getIntExpr());
}

/// With no numbers, for all queues.
void Directive::waitFor(llvm::ArrayRef<Expr *> Numbers) {
  llvm::SmallVector<Lane> Lanes;
  for (const Expr *Written : Numbers) {
    const Value Number = I.evaluate(Written);
    if (const std::optional<NamedLane> Awaited = accQueue(I, &Number, Written))
      Lanes.push_back(Awaited->On);
  }
  if (Numbers.empty())
    Lanes.emplace_back();
  for (const Lane &Awaited : Lanes) {
    if (Queue)
      I.M.order(Awaited, Queue->On);
    else
      I.M.wait(Awaited);
  }
}

void Directive::enterData() {
  for (const auto &[Clause, Data] : Items)
    Table.enter(Data, isa<OpenACCCopyClause, OpenACCCopyInClause>(Clause));
}

void Directive::exitData() {
  for (auto [Clause, Data] : llvm::reverse(Items)) {
    if (const Stmt *Body = bodyOf(S); Body && !Queue)
      Data.At = I.site(Body->getEndLoc());
    Table.exit(Data, isa<OpenACCCopyClause, OpenACCCopyOutClause>(Clause),
               findClause<OpenACCFinalizeClause>(S.clauses()) != nullptr);
  }
}

/// Inside `host_data`, a name stands for its device copy.
void Directive::useDeviceAddresses() {
  Rebinding Names(I);
  for (const OpenACCClause *Clause : S.clauses())
    for (const Expr *Item : variablesOf(*Clause)) {
      if (const ValueDecl *Variable = rootVariable(Item)) {
        Names.bind(*Variable, I.unknownAddress());
      } else if (const Place At =
                     I.M.locate(evaluateSection(I, Item).Start.T)) {
        I.M.modify(*At.In).Registered = true;
      }
    }
  I.execute(bodyOf(S));
}

void Directive::run() {
  const llvm::SaveAndRestore Enclosing(I.Top->AccClauses);
  llvm::append_range(I.Top->AccClauses, S.clauses());
  for (const OpenACCClause *Clause : S.clauses()) {
    if (const auto *Wait = dyn_cast<OpenACCWaitClause>(Clause))
      waitFor(Wait->getQueueIdExprs());
    I.M.SetsDefaultQueue |= isa<OpenACCDefaultAsyncClause>(Clause);
    if (isMapping(Clause) || isa<OpenACCUpdateConstruct>(S))
      for (const Expr *Item : variablesOf(*Clause))
        Items.emplace_back(Clause, evaluateSection(I, Item));
  }

  if (const auto *Wait = dyn_cast<OpenACCWaitConstruct>(&S)) {
    waitFor(Wait->getQueueIdExprs());
  } else if (isa<OpenACCShutdownConstruct>(S)) {
    waitFor({});
  } else if (isa<OpenACCUpdateConstruct>(S)) {
    for (const Section &Data : llvm::make_second_range(Items))
      Table.update(Data);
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
    exitData();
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
  I.U.Reached.insert(&S);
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
        I.M.modify(*At.In).Mappings = Contents::UnknownCount;
      });
}

} // namespace gputidy
