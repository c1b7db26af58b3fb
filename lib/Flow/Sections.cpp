#include "Flow/Sections.h"
#include "Device/Clauses.h"

using namespace clang;

namespace gputidy {

/// The first dimension of `a[0:n][0:m]`.
static const Expr *firstDimension(const Expr *Item) {
  Item = Item->IgnoreParenImpCasts();
  const auto *Range = dyn_cast<ArraySectionExpr>(Item);
  const Expr *Base = Range ? Range->getBase()->IgnoreParenImpCasts() : nullptr;
  return isa_and_nonnull<ArraySectionExpr>(Base) ? firstDimension(Base) : Item;
}

/// Sets the start of a section to where an array or pointer expression leads.
static void follow(Interpreter &I, const Expr *Base, Section &Into) {
  Base = Base->IgnoreParenImpCasts();
  Into.Start = I.evaluate(Base);
  if (!Base->isGLValue() || !Base->getType()->isPointerType())
    return;
  if (!isa<DeclRefExpr>(Base))
    Into.Owner = I.M.locate(Into.Start.T).In;
  Into.Start = I.read(Into.Start, I.Layouts[Base->getType()], nullptr);
}

static QualType elementType(const ASTContext &Context, const Expr *Base) {
  const ArrayType *Array = Context.getAsArrayType(Base->getType());
  return Array ? Array->getElementType() : Base->getType()->getPointeeType();
}

Section evaluateSection(Interpreter &I, const Expr *Item) {
  Section Result = {{}, nullptr, I.site(Item)};
  const Expr *First = firstDimension(Item);
  Result.HasRows = First != Item->IgnoreParenImpCasts();
  if (const auto *Range = dyn_cast<ArraySectionExpr>(First)) {
    const QualType T = elementType(I.Context, Range->getBase());
    follow(I, Range->getBase(), Result);
    if (const Expr *Lower = Range->getLowerBound())
      Result.Start = I.offset(Result.Start, I.evaluate(Lower).T, T);
    if (const Expr *Length = Range->getLength()) {
      const Value Count = I.evaluate(Length);
      I.noteCount(Count, T, Result.Start, BytesAsElements::Length, Length);
      Result.Bytes = I.offset({I.Terms.constant(0)}, Count.T, T).T;
    }
  } else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(First)) {
    // PGI takes `a[n]` for `a[0:n]`, and the standard for one element.
    follow(I, sectionBase(Element), Result);
    Result.HasRows = true;
    I.M.forEachPlace(Result.Start.T,
                     [&](Place At) { At.In->Untracked = true; });
  } else {
    // Compilers take a bare pointer for what it leads to.
    follow(I, First, Result);
    if (!First->getType()->isPointerType())
      Result.Bytes = I.sizeOf(First->getType());
  }
  return Result;
}

} // namespace gputidy
