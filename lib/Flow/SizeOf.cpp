// `sizeof`, with the edits that a fix may make to it.

#include "Device/Spelling.h"
#include "Flow/Operators.h"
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
  Into.Operand =
      CharSourceRange::getCharRange(Keyword.getEnd(), Whole.getEnd());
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

Value evaluateSizeOf(Interpreter &I, const UnaryExprOrTypeTraitExpr &E) {
  const QualType T = E.getTypeOfArgument().getNonReferenceType();
  const Term *Size = I.sizeOf(T);
  if (!Size)
    return I.unknown(E.getType());
  const Scale *&Known = I.U.Scales[&E];
  if (!Known) {
    SizeOf Written = {I.site(&E), &I.Layouts[T]};
    Written.OfExpression = !E.isArgumentType();
    Written.InTemplate =
        I.Top->Function && I.Top->Function->isTemplateInstantiation();
    if (!I.Top->ChargedTo)
      addEdits(E, Written, I.Context);
    Known = I.U.Out.keep(Scale{I.U.Out.keep(std::move(Written))});
  }
  return {Size, Known};
}

} // namespace gputidy
