// All loops as one.

#include "FromClang/Body.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace gputidy {

using ir::Builder;

namespace {

struct LoopParts {
  llvm::SmallVector<const Stmt *, 4> Setup = {};
  /// Declares the condition's variable.
  const Stmt *BeforeTest = nullptr;
  const Expr *Test = nullptr;
  /// Declares the variable of a range-based loop.
  const Stmt *BeforeBody = nullptr;
  const Stmt *Body = nullptr;
  const Expr *Increment = nullptr;
};

} // namespace

static LoopParts partsOf(const Stmt &Loop) {
  if (const auto *For = dyn_cast<ForStmt>(&Loop))
    return {{For->getInit()}, For->getConditionVariableDeclStmt(),
            For->getCond(),   nullptr,
            For->getBody(),   For->getInc()};
  if (const auto *Range = dyn_cast<CXXForRangeStmt>(&Loop))
    return {{Range->getInit(), Range->getRangeStmt(), Range->getBeginStmt(),
             Range->getEndStmt()},
            nullptr,
            Range->getCond(),
            Range->getLoopVarStmt(),
            Range->getBody(),
            Range->getInc()};
  if (const auto *While = dyn_cast<WhileStmt>(&Loop))
    return {{},
            While->getConditionVariableDeclStmt(),
            While->getCond(),
            nullptr,
            While->getBody()};
  return {.Test = cast<DoStmt>(Loop).getCond(),
          .Body = cast<DoStmt>(Loop).getBody()};
}

static const Stmt *soleLoopIn(const Stmt *Code) {
  if (const auto *Block = dyn_cast<CompoundStmt>(Code))
    return Block->size() == 1 ? soleLoopIn(Block->body_front()) : nullptr;
  return isa<ForStmt, CXXForRangeStmt>(Code) ? Code : nullptr;
}

static ir::Block lowerBody(Body &B, const LoopParts &Parts, int64_t Break) {
  const llvm::SaveAndRestore Leaves(B.Break, Break);
  const llvm::SaveAndRestore GoesOn(B.Continue, B.Make.Into.newNumber());
  const llvm::SaveAndRestore Inner(B.Associated, soleLoopIn(Parts.Body));
  ir::Block Code;
  lower(B, Parts.BeforeBody, Code);
  lower(B, Parts.Body, Code);
  if (Parts.BeforeBody || isa<DeclStmt>(Parts.Body)) {
    ir::Stmt Scope = Builder::scope({}, std::exchange(Code, {}),
                                    locationOf(Parts.Body->getEndLoc()));
    Code.push_back(std::move(Scope));
  }
  if (B.UsedLabels.contains(B.Continue))
    Code.push_back(Builder::target(B.Continue));
  return Code;
}

void lowerLoop(Body &B, const Stmt &Loop, ir::Block &To) {
  const LoopParts Parts = partsOf(Loop);
  ir::Stmt New = {.Is = ir::Stmt::Loop,
                  .Loc = locationOf(Loop.getBeginLoc()),
                  .Label = B.Make.Into.newNumber(),
                  .TestsLast = isa<DoStmt>(Loop),
                  .IsAssociated = &Loop == B.Associated};
  ir::Block Code;
  for (const Stmt *Part : Parts.Setup)
    lower(B, Part, Code);
  ir::Block BeforeTest;
  lower(B, Parts.BeforeTest, BeforeTest);
  const ir::Expr *Test = Parts.Test ? &lowerCondition(B, *Parts.Test) : nullptr;
  New.Operands = {Parts.BeforeTest
                      ? &afterStatements(B, std::move(BeforeTest), *Test)
                      : Test};
  New.Body = lowerBody(B, Parts, New.Label);
  // `do { ... } while (0)` is no loop, and what it has learnt stays known.
  if (New.TestsLast && Test->Is == ir::Expr::Integer && Test->Number == 0) {
    llvm::move(New.Body, std::back_inserter(To));
    if (B.UsedLabels.contains(New.Label))
      To.push_back(Builder::target(New.Label));
    return;
  }
  lower(B, Parts.Increment, New.Else);
  New.UsesGpu = B.Function && B.Names.Code.of(B.Function).UsesGpu &&
                B.Names.Code.usesGpu(&Loop);
  const Location Loc = New.Loc;
  const bool Declares = !Code.empty() || Parts.BeforeTest;
  (Declares ? Code : To).push_back(std::move(New));
  if (Declares)
    To.push_back(
        Builder::scope(Loc, std::move(Code), locationOf(Loop.getEndLoc())));
}

} // namespace gputidy
