// Statements other than loops and OpenACC constructs.

#include "Flow/Interpreter.h"
#include "Flow/Loops.h"
#include "Flow/OpenAcc.h"
#include "clang/AST/DeclOpenACC.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace gputidy {

void Interpreter::jump(const Stmt &By, const Value &Result) {
  if (M.Now.Alive)
    Top->Jumps.push_back({&By, M.leave(), Result, Locals.size()});
}

std::vector<Jump>
Interpreter::takeJumps(size_t First,
                       llvm::function_ref<bool(const Jump &)> Wanted) {
  // Latest first: then the paths' conditions cancel as they are joined. A jump
  // that is taken keeps its slot, since scopes remember where theirs begin.
  std::vector<Jump> Taken;
  for (Jump &J : llvm::reverse(llvm::drop_begin(Top->Jumps, First)))
    if (J.Then.Alive && Wanted(J)) {
      Taken.push_back(J);
      J.Then.Alive = false;
      J.Then.Objects = {};
    }
  return Taken;
}

static const Term *matches(Interpreter &I, const Term *Subject,
                           const CaseStmt &Case) {
  auto ValueOf = [&](const Expr *E) {
    return I.Terms.constant(E->isValueDependent()
                                ? 0
                                : E->EvaluateKnownConstInt(I.Context)
                                      .extOrTrunc(64)
                                      .getSExtValue());
  };
  const Term *Low = ValueOf(Case.getLHS());
  if (!Case.getRHS())
    return I.Terms.equal(Subject, Low);
  return I.Terms.negate(
      I.Terms.either(I.Terms.less(Subject, Low),
                     I.Terms.less(ValueOf(Case.getRHS()), Subject)));
}

void Interpreter::executeSwitch(const SwitchStmt &S) {
  execute(S.getInit());
  execute(S.getConditionVariableDeclStmt());
  const Term *Subject = evaluate(S.getCond()).T;
  const size_t FirstJump = Top->Jumps.size();

  // Each label gets the state that no earlier label has taken.
  llvm::SmallVector<const SwitchCase *> Labels;
  for (const SwitchCase *L = S.getSwitchCaseList(); L;
       L = L->getNextSwitchCase())
    Labels.push_back(L);
  llvm::DenseMap<const Stmt *, State> Entries;
  for (const SwitchCase *Label : llvm::reverse(Labels))
    if (const auto *Case = dyn_cast<CaseStmt>(Label); Case && step()) {
      const Term *Taken = matches(*this, Subject, *Case);
      State Others = M.Now;
      M.assume(Taken);
      Entries.try_emplace(Case, std::exchange(M.Now, std::move(Others)));
      M.assume(Terms.negate(Taken));
    }
  State Unmatched = M.leave();

  const auto *Block = dyn_cast<CompoundStmt>(S.getBody());
  const Stmt *const Single = S.getBody();
  inScope(S.getEndLoc(), [&] {
    for (const Stmt *Next : Block ? llvm::ArrayRef<const Stmt *>(
                                        Block->body_begin(), Block->size())
                                  : llvm::ArrayRef(Single)) {
      while (const auto *Label = dyn_cast<SwitchCase>(Next)) {
        if (isa<DefaultStmt>(Label)) {
          M.join(Unmatched);
          Unmatched.Alive = false;
        } else if (const auto Entry = Entries.find(Label);
                   Entry != Entries.end()) {
          M.join(std::move(Entry->second));
        }
        Next = Label->getSubStmt();
      }
      execute(Next);
    }
  });
  M.join(std::move(Unmatched));
  land<BreakStmt>(FirstJump);
}

static void executeIf(Interpreter &I, const IfStmt &If) {
  if (If.isConsteval()) {
    I.execute(If.isNegatedConsteval() ? If.getThen() : If.getElse());
    return;
  }
  I.execute(If.getInit());
  I.execute(If.getConditionVariableDeclStmt());
  const std::optional<const Stmt *> Kept = If.getNondiscardedCase(I.Context);
  if (Kept) {
    I.execute(*Kept);
    return;
  }
  const bool Outer = std::exchange(I.M.InCondition, true);
  const Term *Holds = I.condition(If.getCond());
  I.M.InCondition = Outer;
  I.M.branch(
      Holds, [&] { I.execute(If.getThen()); },
      [&] { I.execute(If.getElse()); });
}

static Value returned(Interpreter &I, const ReturnStmt &Return) {
  const Expr *Result = Return.getRetValue();
  if (!Result)
    return {I.Terms.undefined()};
  if (Result->isGLValue() || !Result->getType()->isRecordType() ||
      !I.Top->ResultAddress.T)
    return I.fullExpression(Result, [&] { return I.evaluate(Result); });
  if (!Return.getNRVOCandidate() ||
      !Return.getNRVOCandidate()->isNRVOVariable())
    I.initialize(I.Top->ResultAddress, Result);
  return I.Top->ResultAddress;
}

void Interpreter::execute(const Stmt *S) {
  // A `goto` backwards ends its path: the code above has been run once.
  if (const auto *Label = dyn_cast_or_null<LabelStmt>(S)) {
    for (Jump &Taken : takeJumps(0, [&](const Jump &J) {
           const auto *Goto = dyn_cast<GotoStmt>(J.By);
           return Goto && Goto->getLabel() == Label->getDecl();
         }))
      M.join(std::move(Taken.Then));
    execute(Label->getSubStmt());
    return;
  }
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (!S || !M.Now.Alive || !step())
    return;

  Top->Statement = S->getBeginLoc();
  if (const auto *E = dyn_cast<Expr>(S)) {
    Top->Discarded = E->IgnoreParenCasts();
    fullExpression(E, [&] { return evaluate(E); });
  } else if (const auto *Block = dyn_cast<CompoundStmt>(S)) {
    inScope(Block->getRBracLoc(), [&] {
      for (const Stmt *Next : Block->body())
        execute(Next);
    });
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
    for (const Decl *D : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        declare(*Variable);
      else if (const auto *Declare = dyn_cast<OpenACCDeclareDecl>(D))
        executeDeclare(*this, *Declare);
  } else if (const auto *If = dyn_cast<IfStmt>(S)) {
    inScope(S->getEndLoc(), [&] { executeIf(*this, *If); });
  } else if (const auto *Return = dyn_cast<ReturnStmt>(S)) {
    jump(*S, returned(*this, *Return));
  } else if (isa<BreakStmt, ContinueStmt, GotoStmt, IndirectGotoStmt>(S)) {
    jump(*S);
  } else if (isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(S)) {
    executeLoop(*this, *S);
  } else if (const auto *Switch = dyn_cast<SwitchStmt>(S)) {
    inScope(S->getEndLoc(), [&] { executeSwitch(*Switch); });
  } else if (const auto *Construct = dyn_cast<OpenACCConstructStmt>(S)) {
    executeConstruct(*this, *Construct);
    M.reach(Construct);
  } else if (const auto *Try = dyn_cast<CXXTryStmt>(S)) {
    execute(Try->getTryBlock());
  } else if (const auto *Attributed = dyn_cast<AttributedStmt>(S)) {
    execute(Attributed->getSubStmt());
  } else if (const auto *Case = dyn_cast<SwitchCase>(S)) {
    execute(Case->getSubStmt());
  } else if (const auto *Assembly = dyn_cast<AsmStmt>(S)) {
    for (const Expr *Output : Assembly->outputs())
      forget(evaluate(Output), sizeOf(Output->getType()));
    // It may be a barrier, or part of a lock.
    static constexpr Cause InlineAssembly = {Reason::Unsupported,
                                             "inline assembly"};
    if (Device) {
      ++Device->Phase;
      Device->poll();
      Device->MayHoldLock |=
          api::mayLockInPtx(Assembly->generateAsmString(Context));
      Device->miss(&InlineAssembly);
    }
  }
}

} // namespace gputidy
