// The operators `new` and `delete`.

#include "FromClang/Body.h"
#include "FromClang/Spelling.h"

using namespace clang;

namespace gputidy {

using Form = ir::Expr;

static const FunctionDecl *allocatorOf(const CXXNewExpr &E,
                                       ASTContext &Context) {
  const FunctionDecl *Operator = E.getOperatorNew();
  const FunctionDecl *Own =
      Operator && Operator->isReplaceableGlobalAllocationFunction() &&
              !E.passAlignment()
          ? userOperator(Context, Operator->getOverloadedOperator())
          : nullptr;
  return Own ? Own : Operator;
}

static const ir::Expr &storageFor(Body &B, const CXXNewExpr &E,
                                  const FunctionDecl &Operator,
                                  const ir::Expr &Bytes) {
  const ir::Function &Callee = *B.Names.function(&Operator);
  ir::CallSite Call = {.Callee = &Callee,
                       .Arguments = {{&Bytes, B.Make.Into.Size}},
                       .Yields = &B.type(E.getType()),
                       .Loc = locationOf(E.getBeginLoc()),
                       .Range = spanOf(E.getSourceRange())};
  llvm::SmallVector<const ir::Expr *> Steps;
  for (const Expr *Given : E.placement_arguments())
    Call.Arguments.push_back(
        {Steps.emplace_back(&lower(B, *Given)), &B.type(Given->getType())});
  if (Callee.IsPlacement)
    return *Steps[0];
  if (!Callee.isLibrary() || Callee.Is != ir::Function::Free)
    return makeCall(B, std::move(Call));
  ir::Expr &Block = B.Make.make(Form::Allocate, *Call.Yields, &Bytes)
                        .set(Form::Array, E.isArray());
  Block.Range = Call.Range;
  Steps.push_back(&Block);
  return Steps.size() == 1 ? Block : B.Make.sequence(Steps);
}

ir::Expr &lowerNew(Body &B, const CXXNewExpr &E) {
  ir::Builder &Make = B.Make;
  const QualType T = E.getAllocatedType();
  const FunctionDecl *Operator = allocatorOf(E, B.Context);
  if (!Operator || B.type(T).Layout->Size == 0)
    return Make.unknownAddress();
  const ir::Expr *Setup = nullptr;
  ir::Expr *Count = nullptr;
  if (const Expr *Written = E.getArraySize().value_or(nullptr)) {
    Setup = &Make.bind(Make.hidden(*Make.Into.Size), lower(B, *Written));
    Count = &Make.name(*Setup->Named);
    Count->Range = spanOf(Written->getSourceRange());
  }
  ir::Expr &Bytes =
      Make.make(Form::Bytes, *Make.Into.Size, Count ? Count : &Make.integer(1));
  Bytes.Of = &B.type(T);
  const ir::Variable &Address = Make.hidden(B.type(E.getType()));
  const Expr *Initial = E.getInitializer();
  ir::Expr &New = Make.make(Form::New, *Address.Is,
                            {&storageFor(B, E, *Operator, Bytes), &Bytes, Count,
                             Initial && !Count
                                 ? &initialize(B, Make.name(Address), *Initial)
                                 : nullptr});
  New.Named = &Address;
  New.Of = Bytes.Of;
  New.set(Form::Fills, Initial && Count);
  return Setup ? Make.sequence({Setup, &New}) : New;
}

ir::Expr &lowerDelete(Body &B, const CXXDeleteExpr &E) {
  const QualType T = E.getDestroyedType();
  ir::Expr &New = B.Make.effect(Form::Delete, &lower(B, *E.getArgument()));
  New.set(Form::Array, E.isArrayForm()).set(Form::Global, E.isGlobalDelete());
  New.Of = T.isNull() ? nullptr : &B.type(T);
  const FunctionDecl *Own = userOperator(
      B.Context, E.isArrayForm() ? OO_Array_Delete : OO_Delete,
      T.isNull() || E.isGlobalDelete() ? nullptr : T->getAsCXXRecordDecl());
  New.Target = B.Names.function(Own ? Own : E.getOperatorDelete());
  ir::Spelling &Written =
      B.Make.Into.add(ir::Spelling{spanOf(E.getSourceRange())});
  if (!B.IsCharged && E.getBeginLoc().isFileID()) {
    Written.Text = B.text(*E.getArgument());
    Written.Root = B.Make.Into.text(spell(*E.getArgument(), B.Context));
    // A function would run no destructor, and take no pointer to const.
    if (!T.isNull() && !T.isDestructedType() && !T.hasQualifiers())
      Written.Editable = spanOf(writtenRange(E.getSourceRange(), B.Context));
  }
  New.Written = &Written;
  return New;
}

} // namespace gputidy
