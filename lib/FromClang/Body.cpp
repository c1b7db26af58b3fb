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
      Index && (Index->getOperator() == OO_Subscript ||
                (Index->getOperator() == OO_Call &&
                 classOf(Index->getArg(0)->IgnoreParenImpCasts()->getType()))))
    return rootOf(*Index->getArg(0));
  if (const auto *Pointee = dyn_cast<UnaryOperator>(E);
      Pointee &&
      (Pointee->getOpcode() == UO_Deref || Pointee->getOpcode() == UO_AddrOf))
    return rootOf(*Pointee->getSubExpr());
  return *E;
}

/// A part of a packed struct needs no more than the struct does.
static uint32_t alignmentOf(const Expr &Place, const ASTContext &Context) {
  const Expr &E = *Place.IgnoreParenImpCasts();
  QualType T = E.getType();
  if (T->isPointerType() && !Place.isGLValue())
    T = T->getPointeeType();
  if (T->isDependentType() || T->containsErrors() || T->isIncompleteType() ||
      !T->isObjectType() || T->isPlaceholderType() || T->isUndeducedType())
    return 0;
  const uint32_t Own = Context.getTypeAlignInChars(T).getQuantity();
  if (const auto *Member = dyn_cast<MemberExpr>(&E))
    return Member->getMemberDecl()->hasAttr<PackedAttr>()
               ? 0
               : std::min(Own, alignmentOf(*Member->getBase(), Context));
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&E);
      Element &&
      Element->getBase()->IgnoreParenImpCasts()->getType()->isArrayType())
    return std::min(Own, alignmentOf(*Element->getBase(), Context));
  return Own;
}

ir::Spelling &Body::spelling(const Expr &E) {
  return Make.Into.add(
      ir::Spelling{.Range = spanOf(E.getSourceRange()),
                   .Root = text(rootOf(E)),
                   .IsName = isa<MemberExpr, DeclRefExpr>(E),
                   .IsPointer = E.getType()->isPointerType(),
                   .IsVolatile = E.getType().isVolatileQualified(),
                   .Alignment = E.isGLValue() ? alignmentOf(E, Context) : 0});
}

bool Body::dependsOnBackEnd() {
  if (!DependsOnBackEnd)
    DependsOnBackEnd =
        Function && Names.Code.Spaces.dependsOnBackEnd(*Function);
  return *DependsOnBackEnd;
}

ir::Expr &Body::self() {
  if (!Result.Self)
    Result.Self = &Make.Into.add(ir::Variable{.Lives = ir::Variable::Hidden,
                                              .Name = "this",
                                              .Is = Make.Into.Address});
  return Make.name(*Result.Self);
}

} // namespace gputidy
