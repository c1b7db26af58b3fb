#include "Flow/LoopChanges.h"
#include "Device/Outline.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace gputidy {

LoopParts::LoopParts(const Stmt &Loop) {
  if (const auto *For = dyn_cast<ForStmt>(&Loop)) {
    Setup = {For->getInit()};
    BeforeTest = For->getConditionVariableDeclStmt();
    Test = For->getCond();
    Body = For->getBody();
    Increment = For->getInc();
  } else if (const auto *Range = dyn_cast<CXXForRangeStmt>(&Loop)) {
    Setup = {Range->getInit(), Range->getRangeStmt(), Range->getBeginStmt(),
             Range->getEndStmt()};
    Test = Range->getCond();
    BeforeBody = Range->getLoopVarStmt();
    Body = Range->getBody();
    Increment = Range->getInc();
  } else if (const auto *While = dyn_cast<WhileStmt>(&Loop)) {
    BeforeTest = While->getConditionVariableDeclStmt();
    Test = While->getCond();
    Body = While->getBody();
  } else {
    Test = cast<DoStmt>(Loop).getCond();
    Body = cast<DoStmt>(Loop).getBody();
  }
}

static std::optional<LoopChanges::Variable> changeBy(const Stmt &S) {
  using Variable = LoopChanges::Variable;
  if (const auto *Unary = dyn_cast<UnaryOperator>(&S);
      Unary && Unary->isIncrementDecrementOp())
    return Variable{Unary->getSubExpr(), Unary->isIncrementOp() ? 1 : -1,
                    nullptr, true};
  if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(&S);
      Call && Call->getOperator() == OO_PlusPlus)
    if (const api::Class *Row = classOf(Call->getArg(0)->getType());
        Row && Row->Is == api::Shape::Cursor)
      return Variable{Call->getArg(0), 1, nullptr, true};
  const auto *Assignment = dyn_cast<BinaryOperator>(&S);
  if (!Assignment || !Assignment->isAssignmentOp())
    return std::nullopt;
  const Expr *Target = Assignment->getLHS();
  const BinaryOperatorKind Operator = Assignment->getOpcode();
  if (Operator == BO_AddAssign || Operator == BO_SubAssign)
    return Variable{Target, Operator == BO_AddAssign ? 1 : -1,
                    Assignment->getRHS(), true};
  if (const auto *Sum =
          dyn_cast<BinaryOperator>(Assignment->getRHS()->IgnoreParenImpCasts());
      Sum && Operator == BO_Assign && Sum->isAdditiveOp() &&
      Expr::isSameComparisonOperand(Target, Sum->getLHS()))
    return Variable{Target, Sum->getOpcode() == BO_Add ? 1 : -1, Sum->getRHS(),
                    true};
  return Variable{Target, 0, nullptr, false};
}

LoopChanges::LoopChanges(const LoopParts &Loop) {
  llvm::MapVector<const Decl *, Variable> Changed;
  llvm::SmallPtrSet<const Decl *, 8> Inner;
  bool InIncrement = false;
  auto Visit = [&](const Stmt &S) {
    if (const auto *Declarations = dyn_cast<DeclStmt>(&S))
      Inner.insert_range(Declarations->decls());
    std::optional<Variable> Change = changeBy(S);
    if (!Change)
      return true;
    Change->Target = Change->Target->IgnoreParenImpCasts();
    const Decl *Named = nullptr;
    if (const auto *Name = dyn_cast<DeclRefExpr>(Change->Target))
      Named = Name->getDecl();
    else if (const auto *Member = dyn_cast<MemberExpr>(Change->Target);
             Member && InIncrement)
      Named = Member->getMemberDecl();
    if (!Named || Inner.contains(Named))
      return true;
    if (Change->Target->getType()->isFloatingType() ||
        (Change->Step &&
         Change->Step->HasSideEffects(Named->getASTContext(), false)))
      Change->Direction = 0;
    const auto [Entry, IsFirst] = Changed.insert({Named, *Change});
    if (!IsFirst) {
      Entry->second.Direction = 0;
      Entry->second.OnlyMoved &= Change->OnlyMoved;
    }
    return true;
  };
  for (const Stmt *Part :
       {Loop.BeforeTest, static_cast<const Stmt *>(Loop.Test), Loop.BeforeBody,
        Loop.Body})
    forEachPart(Part, Visit);
  InIncrement = true;
  forEachPart(Loop.Increment, Visit);

  // A pointer that is assigned keeps its value until a read shows it to matter.
  for (const Variable &Change : llvm::make_second_range(Changed))
    if (Change.OnlyMoved || Change.Target->getType()->isArithmeticType())
      Variables.push_back(Change);
}

} // namespace gputidy
