// `sizeof`, with the edits that a fix may make to it.

#include "FromClang/Body.h"
#include "FromClang/Spelling.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace gputidy {

/// The edits that take a level of pointer off a `sizeof`, or add one.
static void addEdits(const UnaryExprOrTypeTraitExpr &E, SizeOf &Into,
                     const ASTContext &Context) {
  const CharSourceRange Whole = writtenRange(E.getSourceRange(), Context);
  const CharSourceRange Keyword = writtenRange(E.getOperatorLoc(), Context);
  const SourceManager &SM = Context.getSourceManager();
  // A macro that is nothing but this `sizeof` may be used for other types too.
  if (Whole.isInvalid() || Keyword.isInvalid() ||
      SM.getSpellingLoc(E.getOperatorLoc()) != Keyword.getBegin())
    return;
  Into.Operand = {locationOf(Keyword.getEnd()), locationOf(Whole.getEnd())};
  if (!E.isArgumentType()) {
    const Expr *Operand = E.getArgumentExpr()->IgnoreParens();
    const auto *Unary = dyn_cast<UnaryOperator>(Operand);
    if (Unary && Unary->getOpcode() == UO_AddrOf)
      Into.ToPointee = {Into.Operand,
                        "(" + spell(*Unary->getSubExpr(), Context) + ")"};
    else if (Unary || isa<DeclRefExpr, MemberExpr, ArraySubscriptExpr>(Operand))
      Into.ToPointee = {Into.Operand, "(*" + spell(*Operand, Context) + ")"};
    return;
  }
  const llvm::StringRef Type =
      Lexer::getSourceText(
          writtenRange(E.getArgumentTypeInfo()->getTypeLoc().getSourceRange(),
                       Context),
          SM, Context.getLangOpts())
          .rtrim();
  if (Type.ends_with("*"))
    Into.ToPointee = {Into.Operand,
                      ("(" + Type.drop_back().rtrim() + ")").str()};
  if (!Type.empty() && !Type.ends_with("]") && !Type.ends_with(")"))
    Into.ToPointer = {
        Into.Operand,
        ("(" + Type + (Type.ends_with("*") ? "*)" : " *)")).str()};
}

ir::Expr &lowerSizeOf(Body &B, const UnaryExprOrTypeTraitExpr &E) {
  const QualType T = E.getTypeOfArgument().getNonReferenceType();
  const ir::Type &Of = B.type(T);
  const ir::Expr *Bytes =
      Of.Layout->Size != 0 || Of.Count == 0
          ? &B.Make.integer(static_cast<int64_t>(Of.Layout->Size))
          : runTimeSize(B, T);
  if (!Bytes)
    return B.Make.make(ir::Expr::Unknown, B.type(E.getType()));
  SizeOf Written = {{locationOf(E.getBeginLoc()), spanOf(E.getSourceRange())},
                    Of.Layout};
  Written.OfExpression = !E.isArgumentType();
  Written.InTemplate = B.Function && B.Function->isTemplateInstantiation();
  if (!B.IsCharged)
    addEdits(E, Written, B.Context);
  ir::Expr &New = B.Make.make(ir::Expr::SizeOf, B.type(E.getType()), Bytes);
  New.Measure = &B.Make.Into.add(std::move(Written));
  return New;
}

} // namespace gputidy
