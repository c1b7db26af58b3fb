#include "Flow/Regions.h"
#include "Flow/Directives.h"
#include "Flow/Loops.h"
#include "Flow/PrivateCopies.h"
#include "Machine/Grid.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace gputidy::flow {

static void forEachItem(const Directive &D, Clause::Form In,
                        function_ref<void(const DataItem &)> Visit) {
  for (const Clause &Given : D.Clauses)
    if (Given.Is == In)
      for_each(Given.Items, Visit);
}

static void finishReductions(Interpreter &I, const Directive &D) {
  forEachItem(D, Clause::Reduction, [&](const DataItem &Item) {
    PresentTable(I.M, std::nullopt).finishReduction(evaluateItem(I, Item));
  });
}

static bool holdsParallelLoop(ArrayRef<Stmt> Code) {
  bool Found = false;
  auto VisitStmt = [&](const Stmt &S) {
    Found |=
        S.Does && S.Does->Is == Directive::LoopOnly && !S.Does->IsSequential;
    return !Found;
  };
  Walker{VisitStmt, [](const Expr &) { return false; }}.walk(Code);
  return Found;
}

static bool hasOneGang(Interpreter &I) {
  for (const Directive *Around : I.Stack.Top->Directives)
    if (!Around->Gangs.empty())
      return all_of(Around->Gangs, [&](const Expr *Count) {
        return evaluate(I, *Count).T->is(1);
      });
  return false;
}

static Loop::Level levelOf(Interpreter &I, const Stmt &Offload) {
  const Directive &D = *Offload.Does;
  const LoopPolicy In = I.Stack.Top->Loops;
  if (In == LoopPolicy::Serial || D.IsSequential ||
      (In == LoopPolicy::OnRequest && !D.IsIndependent))
    return Loop::Sequential;
  if (D.UsesThreads)
    return Loop::Thread;
  if (!D.UsesBlocks)
    return holdsParallelLoop(Offload.Body) ? Loop::Block : Loop::Thread;
  return hasOneGang(I) ? Loop::Sequential : Loop::Block;
}

void runAssociatedLoop(Interpreter &I, const Stmt &Offload) {
  const Directive &D = *Offload.Does;
  if (!hasAssociatedLoop(Offload.Body)) {
    execute(I, Offload.Body);
    return;
  }
  {
    Rebinding Names(*I.Stack.Top);
    for (const Expr *Counter : D.Counters)
      bindCopy(I, *Counter, Names);
    auto Privatize = [&] { privatize(I, D, Names); };
    const Schedule As = {levelOf(I, Offload), D.Collapsed, Privatize};
    const SaveAndRestore<const Schedule *> ForLoop(I.Stack.Top->ForNextLoop,
                                                   &As);
    execute(I, Offload.Body);
  }
  finishReductions(I, D);
}

/// The product of the sizes that the clauses give, if they bound the threads.
static const Term *threadLimit(Interpreter &I, const Directive &D) {
  const Term *Limit = I.Terms.constant(1);
  for (const Expr *Count : concat<const Expr *const>(D.Gangs, D.Threads))
    Limit = I.Terms.multiply(Limit, evaluate(I, *Count).T);
  return D.Gangs.empty() ? nullptr : Limit;
}

void runCompute(Interpreter &I, const Stmt &Offload, PresentTable &Table) {
  Machine &M = I.M;
  const Directive &D = *Offload.Does;
  const SaveAndRestore InConstruct(I.Stack.Top->Loops, D.Loops);
  const Site At = M.site(Offload.Loc);
  const Term *Limit = threadLimit(I, D);
  OwnScalars Scalars(I, Offload.Body);
  bool DefaultPresent = false;
  MapVector<const Object *, DeviceRun::AccessList> Accesses;
  {
    DeviceRun Run(M, Region::AccCompute, "the compute region", At);
    Run.region().ThreadLimit = Limit;
    for (const Directive *Around : to_vector(I.Stack.Top->Directives)) {
      DefaultPresent = Around->DefaultPresent.value_or(DefaultPresent);
      forEachItem(*Around, Clause::DevicePointer, [&](const DataItem &Item) {
        M.Storage.forEachPlace(evaluateItem(I, Item).Start.T, [&](Place Start) {
          Run.addRoute(*Start.In,
                       {Route::DevicePtrClause, Item.Text, M.site(Item.Range)});
        });
      });
    }
    Scalars.run([&](Rebinding &Names) {
      if (D.Collapsed > 0) {
        runAssociatedLoop(I, Offload);
        return;
      }
      privatize(I, D, Names);
      execute(I, Offload.Body);
    });
    Accesses = Run.accesses();
  }
  for (const auto &[Block, List] : Accesses)
    Table.use(*Block, List, At, DefaultPresent);
  Scalars.finish();
  finishReductions(I, D);
}

void runKernelLoop(Interpreter &I, const Stmt &Offload) {
  Machine &M = I.M;
  const Directive &D = *Offload.Does;
  const Value Handle = D.Queue ? evaluate(I, *D.Queue) : Value();
  const NamedQueue Stream =
      M.Gpu.stream(D.Queue ? &Handle : nullptr, D.QueueText);
  const Schedule As = {D.IsSequential ? Loop::Sequential : Loop::Thread,
                       D.Collapsed};
  const SaveAndRestore<const Schedule *> ForLoop(I.Stack.Top->ForNextLoop, &As);
  OwnScalars Scalars(I, Offload.Body);
  launch(M, "the kernel loop", M.site(Offload.Loc), nullptr, nullptr, Stream,
         [&] { Scalars.run([&](Rebinding &) { execute(I, Offload.Body); }); });
  Scalars.finish();
  if (D.Blocks)
    M.Order.wait(Stream.On);
}

} // namespace gputidy::flow
