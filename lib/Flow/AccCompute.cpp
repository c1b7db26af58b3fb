#include "Flow/AccCompute.h"
#include "Device/Clauses.h"
#include "Flow/Loops.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace gputidy {

using Variables = llvm::SmallSetVector<const ValueDecl *, 2>;

Rebinding::~Rebinding() {
  for (const auto &[Variable, Address] : llvm::reverse(Earlier))
    Owner.Addresses[Variable] = Address;
}

void Rebinding::bind(const ValueDecl &Variable, const Value &Address) {
  Earlier.emplace_back(&Variable,
                       std::exchange(Owner.Addresses[&Variable], Address));
}

const Stmt *bodyOf(const OpenACCConstructStmt &S) {
  const auto Children = static_cast<const Stmt &>(S).children();
  return isa<OpenACCWaitConstruct, OpenACCCacheConstruct>(S) || Children.empty()
             ? nullptr
             : *Children.begin();
}

static Value copyVariable(Interpreter &I, const ValueDecl &Variable,
                          bool KeepsValue) {
  const QualType T = Variable.getType().getNonReferenceType();
  const Place Original = I.M.locate(I.addressOf(Variable, nullptr).T);
  const Value Copy = I.newLocal(T, Variable.getName(), Variable.getLocation());
  const Place At = I.M.locate(Copy.T);
  if (KeepsValue && Original && !isAggregate(T))
    I.M.store(At, I.Layouts[T], I.M.load(Original, I.Layouts[T]));
  else if (KeepsValue && Original)
    I.M.copy(At, Original, I.sizeOf(T), &I.Layouts[T], true);
  else
    I.M.forget(At, nullptr);
  return Copy;
}

/// The variables of the loops that a construct applies to, where they are
/// declared outside.
static Variables countersOf(const Stmt *Body, unsigned Loops) {
  Variables Counters;
  forEachPart(Body, [&](const Stmt &Part) {
    const auto *For = dyn_cast<ForStmt>(&Part);
    if (!For || Loops == 0)
      return Loops > 0;
    --Loops;
    if (const auto *Start = dyn_cast_or_null<BinaryOperator>(For->getInit()))
      Counters.insert(rootVariable(Start->getLHS()));
    return true;
  });
  Counters.remove(nullptr);
  return Counters;
}

/// Makes the copies that `private`, `firstprivate` and `reduction` ask for.
static void privatize(Interpreter &I, const OpenACCConstructStmt &S,
                      Rebinding &Names, const Variables &Counters = {}) {
  for (const OpenACCClause *Clause : S.clauses()) {
    if (!isa<OpenACCPrivateClause, OpenACCFirstPrivateClause,
             OpenACCReductionClause>(Clause))
      continue;
    for (const Expr *Item : variablesOf(*Clause)) {
      const ValueDecl *Variable = rootVariable(Item);
      if (Counters.contains(Variable))
        continue;
      const bool IsWhole =
          Variable && (isa<DeclRefExpr>(Item->IgnoreParenImpCasts()) ||
                       Variable->getType()->isArrayType());
      if (IsWhole && isa<OpenACCPrivateClause>(Clause) &&
          Variable->getType().getNonReferenceType().isTrivialType(I.Context)) {
        const Value Copy =
            I.newLocal(Variable->getType().getNonReferenceType(),
                       Variable->getName(), Variable->getLocation());
        I.Device->Unset[I.M.locate(Copy.T).In] = I.site(Item);
        Names.bind(*Variable, Copy);
      } else if (IsWhole) {
        Names.bind(
            *Variable,
            copyVariable(I, *Variable, isa<OpenACCFirstPrivateClause>(Clause)));
      } else if (const Place At =
                     I.M.locate(evaluateSection(I, Item).Start.T)) {
        I.Device->Privatized.insert(At.In);
      }
    }
  }
}

static void finishReductions(Interpreter &I, const OpenACCConstructStmt &S) {
  for (const OpenACCClause *Clause : S.clauses())
    if (isa<OpenACCReductionClause>(Clause))
      for (const Expr *Item : variablesOf(*Clause))
        finishReduction(I.M, evaluateSection(I, Item));
}

static bool holdsLoopConstruct(const Stmt *Body) {
  bool Found = false;
  forEachPart(Body, [&](const Stmt &Part) {
    const auto *Inner = dyn_cast<OpenACCLoopConstruct>(&Part);
    Found |= Inner && !findClause<OpenACCSeqClause>(Inner->clauses());
    return !Found;
  });
  return Found;
}

static bool isOne(Interpreter &I, const OpenACCClauseWithExprs *Count) {
  return Count && llvm::all_of(Count->children(), [&](const Stmt *Number) {
           return I.evaluate(cast<Expr>(Number)).T->is(1);
         });
}

static Loop::Level levelOf(Interpreter &I, const OpenACCConstructStmt &S) {
  const llvm::ArrayRef<const OpenACCClause *> Own = S.clauses();
  return AccLoop{I.Top->Loops,
                 findClause<OpenACCSeqClause>(Own) ||
                     findClause<OpenACCAutoClause>(Own),
                 findClause<OpenACCIndependentClause>(Own) != nullptr,
                 findClause<OpenACCVectorClause>(Own) ||
                     findClause<OpenACCWorkerClause>(Own),
                 findClause<OpenACCGangClause>(Own) != nullptr,
                 holdsLoopConstruct(bodyOf(S)),
                 isOne(I, findClause<OpenACCNumGangsClause>(I.Top->AccClauses))}
      .level();
}

static unsigned collapsedLoops(Interpreter &I, const OpenACCConstructStmt &S) {
  if (const auto *Tile = findClause<OpenACCTileClause>(S.clauses()))
    return Tile->getSizeExprs().size();
  const auto *Collapse = findClause<OpenACCCollapseClause>(S.clauses());
  return Collapse
             ? I.evaluate(Collapse->getLoopCount()).T->constant().value_or(1)
             : 1;
}

void runAccLoop(Interpreter &I, const OpenACCConstructStmt &S) {
  const Stmt *Body = bodyOf(S);
  if (!I.Device || !isa_and_nonnull<ForStmt, CXXForRangeStmt>(Body)) {
    I.execute(Body);
    return;
  }
  {
    // A loop's own variable may be listed too, and keeps its values.
    Rebinding Names(I);
    const unsigned Collapsed = collapsedLoops(I, S);
    const auto Counters = countersOf(Body, Collapsed);
    for (const ValueDecl *Counter : Counters)
      Names.bind(*Counter, copyVariable(I, *Counter, true));
    auto Privatize = [&] { privatize(I, S, Names, Counters); };
    executeLoop(I, *Body, {levelOf(I, S), Collapsed, Privatize});
  }
  finishReductions(I, S);
}

/// The scalars of the enclosing code that a construct uses and no data clause
/// names. Each gang gets its own copy of them.
static llvm::SmallSetVector<const VarDecl *, 8>
implicitScalars(Interpreter &I, const Stmt *Body) {
  llvm::SmallSetVector<const VarDecl *, 8> Used;
  llvm::SmallPtrSet<const Decl *, 8> Excluded;
  for (const OpenACCClause *Clause : I.Top->AccClauses)
    for (const Expr *Item : variablesOf(*Clause))
      if (const auto *Name = dyn_cast<DeclRefExpr>(Item->IgnoreParenImpCasts());
          Name && !Name->getType()->isPointerType() &&
          !isa<OpenACCPrivateClause, OpenACCFirstPrivateClause>(Clause))
        Excluded.insert(Name->getDecl());
  forEachPart(Body, [&](const Stmt &Part) {
    if (const auto *Declarations = dyn_cast<DeclStmt>(&Part))
      Excluded.insert_range(Declarations->decls());
    const auto *Name = dyn_cast<DeclRefExpr>(&Part);
    const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    if (Variable && !isAggregate(Name->getType()) &&
        !Excluded.contains(Variable) &&
        !I.U.Program.isDeclaredOnDevice(*Variable))
      Used.insert(Variable);
    return true;
  });
  return Used;
}

static void addDevicePointers(Interpreter &I) {
  for (const OpenACCClause *Clause : I.Top->AccClauses)
    if (isa<OpenACCDevicePtrClause>(Clause))
      for (const Expr *Item : variablesOf(*Clause))
        I.M.forEachPlace(evaluateSection(I, Item).Start.T, [&](Place At) {
          I.Device->addRoute(
              *At.In, {Route::DevicePtrClause, I.spelling(Item), I.site(Item)});
        });
}

/// The product of the sizes that the clauses give, if they bound the threads.
static const Term *threadLimit(Interpreter &I, const OpenACCConstructStmt &S) {
  const Term *Limit = I.Terms.constant(1);
  for (const OpenACCClause *Clause : S.clauses())
    if (isa<OpenACCNumGangsClause, OpenACCNumWorkersClause,
            OpenACCVectorLengthClause>(Clause))
      for (const Stmt *Number : Clause->children())
        Limit = I.Terms.multiply(Limit, I.evaluate(cast<Expr>(Number)).T);
  return findClause<OpenACCNumGangsClause>(S.clauses()) ? Limit : nullptr;
}

void runCompute(Interpreter &I, const OpenACCConstructStmt &S,
                PresentTable &Table) {
  using enum OpenACCDirectiveKind;
  const OpenACCDirectiveKind Kind = S.getDirectiveKind();
  auto Loops = AccLoops::Parallel;
  if (Kind == Kernels || Kind == KernelsLoop)
    Loops = AccLoops::Kernels;
  else if (Kind == Serial || Kind == SerialLoop)
    Loops = AccLoops::Serial;
  const llvm::SaveAndRestore InConstruct(I.Top->Loops, Loops);
  const Site At = I.site(S.getBeginLoc());
  const auto Scalars = implicitScalars(I, bodyOf(S));
  llvm::MapVector<const Object *, DeviceRun::AccessList> Accesses;
  llvm::SmallVector<const VarDecl *> CopiedOut;
  {
    DeviceRun Run(I.M, I.Device, Region::AccCompute, "the compute region", At,
                  I.EntryPoint);
    Run.region().ThreadLimit = threadLimit(I, S);
    addDevicePointers(I);
    Rebinding Names(I);
    llvm::SmallVector<std::pair<const Object *, const Contents *>> Copies;
    for (const VarDecl *Variable : Scalars) {
      const Value Copy = copyVariable(I, *Variable, true);
      Names.bind(*Variable, Copy);
      const Object *Own = I.M.locate(Copy.T).In;
      Copies.emplace_back(Own, &I.M.contents(*Own));
    }
    // Holding on to the state makes a write yield new contents.
    const State Before = I.M.Now;
    if (isa<OpenACCCombinedConstruct>(S)) {
      runAccLoop(I, S);
    } else {
      privatize(I, S, Names);
      I.execute(bodyOf(S));
    }
    // `kernels` copies scalars out, and nvc++ finds reductions by itself.
    for (const auto [Variable, Copy] : llvm::zip(Scalars, Copies))
      if (&I.M.contents(*Copy.first) != Copy.second)
        CopiedOut.push_back(Variable);
    Accesses = Run.accesses();
  }
  const auto *Default = findClause<OpenACCDefaultClause>(I.Top->AccClauses);
  for (const auto &[Block, List] : Accesses)
    Table.use(*Block, List, At,
              Default && Default->getDefaultClauseKind() ==
                             OpenACCDefaultClauseKind::Present);
  for (const VarDecl *Variable : CopiedOut)
    I.forget(I.addressOf(*Variable, nullptr),
             I.sizeOf(Variable->getType().getNonReferenceType()));
  finishReductions(I, S);
}

} // namespace gputidy
