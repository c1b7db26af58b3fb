// OpenACC's compute and loop constructs: their threads and private copies.

#include "Fortran/Runner.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace gputidy::fortran {

using enum acc::Clause;
using namespace acc;

Section sectionOf(Runner &R, const Expr &Item) {
  const Reference Data = R.locate(Item);
  return {{Data.Address}, R.bytesOf(Data), R.site(Item)};
}

/// The clause of the innermost enclosing construct that has one.
static const Clause *findAround(const Runner &R, acc::Clause Wanted) {
  for (const Stmt *Construct : reverse(R.Top->Constructs))
    if (const Clause *Found = Construct->find(Wanted))
      return Found;
  return nullptr;
}

void withOwnScalars(Runner &R, ArrayRef<Stmt> Code,
                    function_ref<void(function_ref<void()>)> Run) {
  SetVector<const Variable *> Used;
  forEachExpr(Code, [&](const Expr &E) {
    if (E.Is == Expr::Name && E.Rank == 0 && E.Named->Is == Variable::Plain &&
        E.Type->isScalar() && E.Named->Where == Space::Unknown &&
        !E.Named->IsDeclared)
      Used.insert(E.Named);
  });
  // A scalar in a data clause is shared.
  for (const Stmt *Construct : R.Top->Constructs)
    for (const Clause &Next : Construct->Clauses)
      if (is_contained({ACCC_copy, ACCC_copyin, ACCC_copyout, ACCC_create,
                        ACCC_present, ACCC_no_create},
                       Next.Is))
        for (const Expr *Item : Next.Operands)
          Used.remove(Item->Named);

  SmallVector<const Variable *> Changed;
  forEachChanged(Code, [&](const Variable &Named) {
    if (Used.contains(&Named))
      Changed.push_back(&Named);
  });
  {
    const SaveAndRestore Names(R.Top->Names);
    Run([&] {
      for (const Variable *Scalar : Used) {
        const Reference Original = R.bindingOf(*Scalar).Data;
        const Reference Copy = R.newLocal(Original, Scalar->Name, Scalar->Loc);
        R.write(Copy, R.read(Original, nullptr), nullptr);
        R.Top->Names[Scalar] = {Copy};
      }
    });
  }
  // `kernels` copies scalars out, and compilers find reductions by themselves.
  for (const Variable *Scalar : Changed)
    R.forget(R.bindingOf(*Scalar).Data);
}

/// Makes the copies that `private`, `firstprivate` and `reduction` ask for.
/// The variable of an enclosing loop may be listed too, and keeps its values.
static void privatize(Runner &R, const Stmt &Construct) {
  for (const Clause &Next : Construct.Clauses)
    for (const Expr *Item : Next.Operands) {
      const Expr &Whole = Item->array();
      if (!is_contained({ACCC_private, ACCC_firstprivate, ACCC_reduction},
                        Next.Is) ||
          is_contained(R.Top->Counters, Whole.Named))
        continue;
      const Reference Original = R.locate(Whole);
      if (Whole.Is != Expr::Name) {
        R.M.forEachPlace(Original.Address,
                         [&](Place At) { R.Device->Privatized.insert(At.In); });
        continue;
      }
      const Reference Copy = R.newLocal(Original, Whole.Text, Whole.Named->Loc);
      if (Next.Is == ACCC_private && Item->Type->isScalar() &&
          Whole.Named->Is != Variable::Pointer)
        R.Device->Unset[R.M.locate(Copy.Address).In] = R.site(*Item);
      else if (Next.Is == ACCC_firstprivate && Whole.Rank == 0)
        R.write(Copy, R.read(Original, nullptr), nullptr);
      else
        R.forget(Copy);
      // A private pointer is a descriptor of the thread's own.
      if (Whole.Named->Is == Variable::Pointer)
        R.Top->Names[Whole.Named] = {R.nowhere(*Whole.Type, Whole.Rank)};
      else
        R.Top->Names[Whole.Named] = {Copy};
    }
}

static void finishReductions(Runner &R, const Stmt &Construct) {
  for (const Clause &Next : Construct.Clauses)
    if (Next.Is == ACCC_reduction)
      for (const Expr *Item : Next.Operands)
        finishReduction(R.M, sectionOf(R, *Item));
}

static Loop::Level levelOf(Runner &R, const Stmt &Construct) {
  bool HoldsLoop = false;
  forEachStmt(Construct.Body, [&](const Stmt &Inner) {
    HoldsLoop |= Inner.isAccLoop() && !Inner.find(ACCC_seq);
  });
  const Clause *Gangs = findAround(R, ACCC_num_gangs);
  return AccLoop{R.Top->Loops,
                 Construct.find(ACCC_seq) || Construct.find(ACCC_auto),
                 Construct.find(ACCC_independent) != nullptr,
                 Construct.find(ACCC_vector) || Construct.find(ACCC_worker),
                 Construct.find(ACCC_gang) != nullptr,
                 HoldsLoop,
                 Gangs && all_of(Gangs->Operands,
                                 [&](const Expr *Count) {
                                   return R.evaluate(*Count).T->is(1);
                                 })}
      .level();
}

void runAccLoop(Runner &R, const Stmt &Construct) {
  if (!R.Device || Construct.Body.empty() || Construct.Body[0].Is != Stmt::Do) {
    R.execute(Construct.Body);
    return;
  }
  const auto Collapsed = static_cast<unsigned>(Construct.Label);
  {
    const SaveAndRestore Names(R.Top->Names);
    auto Privatize = [&] { privatize(R, Construct); };
    runLoop(R, Construct.Body[0],
            {levelOf(R, Construct), Collapsed, Privatize});
  }
  R.execute(ArrayRef(Construct.Body).drop_front());
  finishReductions(R, Construct);
}

/// The product of the sizes that the clauses give, if they bound the threads.
static const Term *threadLimit(Runner &R, const Stmt &Construct) {
  const Term *Limit = R.Terms.constant(1);
  for (const Clause &Next : Construct.Clauses)
    if (is_contained({ACCC_num_gangs, ACCC_num_workers, ACCC_vector_length},
                     Next.Is))
      for (const Expr *Count : Next.Operands)
        Limit = R.Terms.multiply(Limit, R.evaluate(*Count).T);
  return Construct.find(ACCC_num_gangs) ? Limit : nullptr;
}

void runCompute(Runner &R, const Stmt &Construct, PresentTable &Table) {
  const acc::Directive Kind = Construct.Directive;
  const SaveAndRestore InConstruct(
      R.Top->Loops,
      Kind == ACCD_kernels || Kind == ACCD_kernels_loop ? AccLoops::Kernels
      : Kind == ACCD_serial || Kind == ACCD_serial_loop ? AccLoops::Serial
                                                        : AccLoops::Parallel);
  const Site At = R.site(Construct.Loc);
  const Term *Limit = threadLimit(R, Construct);
  MapVector<const Object *, DeviceRun::AccessList> Accesses;
  withOwnScalars(R, Construct.Body, [&](function_ref<void()> MakeCopies) {
    DeviceRun Run(R.M, R.Device, Region::AccCompute, "the compute region", At,
                  R.EntryPoint);
    Run.region().ThreadLimit = Limit;
    MakeCopies();
    if (Construct.isAccLoop()) {
      runAccLoop(R, Construct);
    } else {
      privatize(R, Construct);
      R.execute(Construct.Body);
    }
    Accesses = Run.accesses();
  });
  const Clause *Default = findAround(R, ACCC_default);
  for (const auto &[Block, List] : Accesses)
    Table.use(*Block, List, At, Default && Default->IsModified);
  finishReductions(R, Construct);
}

} // namespace gputidy::fortran
