// OpenACC's constructs.

#include "Program/OpenAcc.h"
#include "FromClang/Body.h"
#include "FromClang/Clauses.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace gputidy {

using Counters = llvm::SmallMapVector<const ValueDecl *, const Expr *, 2>;

/// The first dimension of `a[0:n][0:m]`.
static const Expr *firstDimension(const Expr *Item) {
  Item = Item->IgnoreParenImpCasts();
  const auto *Range = dyn_cast<ArraySectionExpr>(Item);
  const Expr *Base = Range ? Range->getBase()->IgnoreParenImpCasts() : nullptr;
  return isa_and_nonnull<ArraySectionExpr>(Base) ? firstDimension(Base) : Item;
}

/// Sets the start of an item to where an array or a pointer leads.
static void follow(Body &B, const Expr *Base, ir::DataItem &Into) {
  Base = Base->IgnoreParenImpCasts();
  Into.Start = &lower(B, *Base);
  if (!Base->isGLValue() || !Base->getType()->isPointerType())
    return;
  if (!isa<DeclRefExpr>(Base)) {
    Into.Start = &B.Make.bind(B.Make.hidden(*B.Make.Into.Address), *Into.Start);
    Into.Holder = &B.Make.name(*Into.Start->Named);
  }
  Into.Start = &B.Make.load(*Into.Start, B.type(Base->getType()));
}

static void measure(Body &B, QualType Element, ir::DataItem &Into) {
  Into.Element = &B.type(Element);
  Into.Stride = runTimeSize(B, Element);
}

/// nvc maps a parameter such as `double a[n][m]` with those bounds.
static QualType declaredType(const Expr &Item) {
  const auto *Name = dyn_cast<DeclRefExpr>(&Item);
  const auto *Parameter =
      Name ? dyn_cast<ParmVarDecl>(Name->getDecl()) : nullptr;
  return Parameter && Parameter->getOriginalType()->isArrayType()
             ? Parameter->getOriginalType()
             : Item.getType();
}

static void lowerExtent(Body &B, const Expr &Item, ir::DataItem &Into) {
  const Expr *First = firstDimension(&Item);
  Into.HasRows = First != Item.IgnoreParenImpCasts();
  if (const auto *Range = dyn_cast<ArraySectionExpr>(First)) {
    const QualType Whole = Range->getBase()->getType();
    const ArrayType *Array = B.Context.getAsArrayType(Whole);
    const QualType Element =
        Array ? Array->getElementType() : Whole->getPointeeType();
    follow(B, Range->getBase(), Into);
    if (const Expr *Lower = Range->getLowerBound())
      Into.Start = &offset(B, *Into.Start, lower(B, *Lower), Element);
    if (const Expr *Length = Range->getLength()) {
      Into.Count = &lower(B, *Length);
      measure(B, Element, Into);
    }
  } else if (isa<ArraySubscriptExpr>(First)) {
    // PGI takes `a[n]` for `a[0:n]`, and the standard for one element.
    follow(B, sectionBase(First), Into);
    Into.HasRows = Into.IsAmbiguous = true;
  } else {
    // Compilers take a bare pointer for what it leads to.
    follow(B, First, Into);
    if (const QualType Whole = declaredType(*First);
        !Whole->isPointerType() && !Whole->isIncompleteArrayType())
      measure(B, Whole, Into);
  }
}

static ir::DataItem lowerItem(Body &B, const Expr &Item,
                              const Counters &OfLoops) {
  ir::DataItem New = {.Range = spanOf(Item.getSourceRange()),
                      .Text = B.text(Item),
                      .Base = B.text(*sectionBase(&Item))};
  if (Item.containsErrors()) {
    New.Start = &B.Make.unknownAddress();
    return New;
  }
  lowerExtent(B, Item, New);
  const ValueDecl *Variable = rootVariable(&Item);
  const ir::Expr *Root = Variable ? &lower(B, *sectionBase(&Item)) : nullptr;
  if (!Root || Root->Is != ir::Expr::Name)
    return New;
  New.Root = Root;
  New.IsBareName = isa<DeclRefExpr>(Item.IgnoreParenImpCasts());
  New.IsWhole = New.IsBareName || Variable->getType()->isArrayType();
  New.IsTrivial =
      Variable->getType().getNonReferenceType().isTrivialType(B.Context);
  New.IsCounter = OfLoops.contains(Variable);
  return New;
}

static void readModifiers(const OpenACCClause &Given, ir::AccClause &Into) {
  using enum OpenACCModifierKind;
  const auto Modifiers =
      llvm::TypeSwitch<const OpenACCClause *, OpenACCModifierKind>(&Given)
          .Case<OpenACCCopyClause, OpenACCCopyInClause, OpenACCCopyOutClause,
                OpenACCCreateClause>(
              [](const auto *Clause) { return Clause->getModifierList(); })
          .Default(Invalid);
  Into.Zeroes = isOpenACCModifierBitSet(Modifiers, Zero);
  Into.AlwaysIn = isOpenACCModifierBitSet(Modifiers, Always | AlwaysIn);
  Into.AlwaysOut = isOpenACCModifierBitSet(Modifiers, Always | AlwaysOut);
}

template <typename Kind> static llvm::StringRef nameOf(Body &B, Kind Is) {
  std::string Name;
  llvm::raw_string_ostream(Name) << Is;
  return B.Make.Into.text(Name);
}

static void addOperands(Body &B, llvm::ArrayRef<const Expr *> Given,
                        ir::AccClause &Into) {
  for (const Expr *Next : Given)
    Into.Operands.push_back(&lower(B, *Next));
}

static ir::AccClause lowerClause(Body &B, const OpenACCClause &Given,
                                 const Counters &OfLoops) {
  ir::AccClause New = {nameOf(B, Given.getClauseKind())};
  readModifiers(Given, New);
  for (const Expr *Item : variablesOf(Given))
    New.Items.push_back(lowerItem(B, *Item, OfLoops));
  if (const auto *If = dyn_cast<OpenACCIfClause>(&Given)) {
    New.Operands = {&lowerCondition(B, *If->getConditionExpr())};
  } else if (const auto *Self = dyn_cast<OpenACCSelfClause>(&Given);
             Self && Self->isConditionExprClause() &&
             Self->hasConditionExpr()) {
    New.Operands = {&lowerCondition(B, *Self->getConditionExpr())};
  } else if (const auto *Async = dyn_cast<OpenACCAsyncClause>(&Given);
             Async && Async->hasIntExpr()) {
    addOperands(B, Async->getIntExpr(), New);
    New.Text = B.text(*Async->getIntExpr());
  } else if (const auto *Wait = dyn_cast<OpenACCWaitClause>(&Given)) {
    addOperands(B, Wait->getQueueIdExprs(), New);
  } else if (const auto *Default = dyn_cast<OpenACCDefaultClause>(&Given)) {
    New.Text = nameOf(B, Default->getDefaultClauseKind());
  } else if (isa<OpenACCNumGangsClause, OpenACCNumWorkersClause,
                 OpenACCVectorLengthClause>(Given)) {
    for (const Stmt *Number : Given.children())
      addOperands(B, cast<Expr>(Number), New);
  }
  return New;
}

static unsigned collapsedLoops(Body &B, const OpenACCConstructStmt &S) {
  if (!isa<OpenACCLoopConstruct, OpenACCCombinedConstruct>(S))
    return 0;
  if (const auto *Tile = findClause<OpenACCTileClause>(S.clauses()))
    return Tile->getSizeExprs().size();
  const auto *Collapse = findClause<OpenACCCollapseClause>(S.clauses());
  const auto Count =
      Collapse && !Collapse->getLoopCount()->isValueDependent()
          ? Collapse->getLoopCount()->getIntegerConstantExpr(B.Context)
          : std::nullopt;
  return Count ? Count->getZExtValue() : 1;
}

/// The variables of the first loops in some code, where they are declared
/// outside.
static Counters countersOf(const Stmt *Code, unsigned Loops) {
  Counters Found;
  forEachPart(Code, [&](const Stmt &Part) {
    const auto *For = dyn_cast<ForStmt>(&Part);
    if (!For || Loops == 0)
      return Loops > 0;
    --Loops;
    if (const auto *Start = dyn_cast_or_null<BinaryOperator>(For->getInit());
        Start && rootVariable(Start->getLHS()))
      Found.try_emplace(rootVariable(Start->getLHS()),
                        sectionBase(Start->getLHS()));
    return true;
  });
  return Found;
}

/// The statement that a construct applies to; null for a bare directive.
static const Stmt *bodyOf(const OpenACCConstructStmt &S) {
  const auto Children = static_cast<const Stmt &>(S).children();
  return isa<OpenACCWaitConstruct, OpenACCCacheConstruct>(S) || Children.empty()
             ? nullptr
             : *Children.begin();
}

void lowerDirective(Body &B, const OpenACCConstructStmt &S, ir::Block &To) {
  const Stmt *Code = bodyOf(S);
  const unsigned Collapsed = collapsedLoops(B, S);
  const Counters OfLoops = countersOf(Code, Collapsed);
  std::vector<ir::AccClause> Clauses;
  for (const OpenACCClause *Next : S.clauses())
    Clauses.push_back(lowerClause(B, *Next, OfLoops));
  if (const auto *Wait = dyn_cast<OpenACCWaitConstruct>(&S))
    addOperands(B, Wait->getQueueIdExprs(),
                Clauses.emplace_back(ir::AccClause{"wait"}));
  ir::Directive &Does =
      ir::translateOpenAcc(nameOf(B, S.getDirectiveKind()), Clauses, B.Make);
  Does.Collapsed = Collapsed;
  for (const Expr *Counter : llvm::make_second_range(OfLoops))
    if (const ir::Expr &Name = lower(B, *Counter); Name.Is == ir::Expr::Name)
      Does.Counters.push_back(&Name);
  ir::Stmt &New = To.emplace_back(
      ir::Stmt{.Is = ir::Stmt::Offload,
               .Loc = locationOf(S.getBeginLoc()),
               .End = Code ? locationOf(Code->getEndLoc()) : Location(),
               .Does = &Does,
               .Gpu = B.Names.Sites.lookup(&S)});
  const llvm::SaveAndRestore Own(
      B.Associated,
      Collapsed > 0 && isa_and_nonnull<ForStmt, CXXForRangeStmt>(Code)
          ? Code
          : nullptr);
  lower(B, Code, New.Body);
}

void lowerDirective(Body &B, const OpenACCDeclareDecl &D, ir::Block &To) {
  std::vector<ir::AccClause> Clauses;
  for (const OpenACCClause *Next : D.clauses())
    Clauses.push_back(lowerClause(B, *Next, {}));
  To.push_back({.Is = ir::Stmt::Offload,
                .Loc = locationOf(D.getBeginLoc()),
                .Does = &ir::translateOpenAcc("declare", Clauses, B.Make)});
}

} // namespace gputidy
