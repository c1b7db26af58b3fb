#include "FromClang/Body.h"
#include "FromClang/Spelling.h"

using namespace clang;

namespace gputidy {

Body::Body(Symbols &Names, const FunctionDecl *Function)
    : Names(Names), Function(Function),
      IsCharged(Function && (Names.Code.callee(Function).IsLibrary ||
                             Function->isImplicit())) {}

llvm::StringRef Body::text(const Expr &E) {
  if (IsCharged)
    return "";
  const Expr &Plain = *E.IgnoreParenCasts();
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Plain);
      Name && Name->getLocation().isFileID() &&
      Name->getBeginLoc() == Name->getEndLoc() &&
      isa<VarDecl>(Name->getDecl()) && !Name->getDecl()->isImplicit())
    return Names.variable(*Name->getDecl()).Name;
  return Make.Into.text(spell(Plain, Context));
}

static const Expr &rootOf(const Expr &Access) {
  const Expr *E = Access.IgnoreParenImpCasts();
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    return rootOf(*Element->getBase());
  if (const auto *Index = dyn_cast<CXXOperatorCallExpr>(E);
      Index && Index->getOperator() == OO_Subscript)
    return rootOf(*Index->getArg(0));
  if (const auto *Pointee = dyn_cast<UnaryOperator>(E);
      Pointee &&
      (Pointee->getOpcode() == UO_Deref || Pointee->getOpcode() == UO_AddrOf))
    return rootOf(*Pointee->getSubExpr());
  return *E;
}

ir::Spelling &Body::spelling(const Expr &E) {
  return Make.Into.add(
      ir::Spelling{.Range = spanOf(E.getSourceRange()),
                   .Root = text(rootOf(E)),
                   .IsName = isa<MemberExpr, DeclRefExpr>(E),
                   .IsPointer = E.getType()->isPointerType(),
                   .IsVolatile = E.getType().isVolatileQualified()});
}

ir::Expr &Body::self() {
  if (!Result.Self)
    Result.Self = &Make.Into.add(ir::Variable{.Lives = ir::Variable::Hidden,
                                              .Name = "this",
                                              .Is = Make.Into.Address});
  return Make.name(*Result.Self);
}

} // namespace gputidy
