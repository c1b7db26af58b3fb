// Reading the clauses of OpenACC directives.

#ifndef GPUTIDY_FROMCLANG_CLAUSES_H
#define GPUTIDY_FROMCLANG_CLAUSES_H

#include "clang/AST/Expr.h"
#include "clang/AST/OpenACCClause.h"

namespace gputidy {

template <typename Clause>
const Clause *findClause(llvm::ArrayRef<const clang::OpenACCClause *> Clauses) {
  for (const clang::OpenACCClause *Candidate : Clauses)
    if (const auto *Found = llvm::dyn_cast<Clause>(Candidate))
      return Found;
  return nullptr;
}

/// The variables and sections that a clause lists, if it is of that form.
inline llvm::ArrayRef<const clang::Expr *>
variablesOf(const clang::OpenACCClause &Clause) {
  if (const auto *Self = llvm::dyn_cast<clang::OpenACCSelfClause>(&Clause))
    return Self->isVarListClause() ? Self->getVarList()
                                   : llvm::ArrayRef<clang::Expr *>();
  if (const auto *List =
          llvm::dyn_cast<clang::OpenACCClauseWithVarList>(&Clause))
    return List->getVarList();
  return {};
}

/// `a` for `a[0:n][0:m]` and for `a[i]`.
inline const clang::Expr *sectionBase(const clang::Expr *Item) {
  Item = Item->IgnoreParenImpCasts();
  if (const auto *Section = llvm::dyn_cast<clang::ArraySectionExpr>(Item))
    return sectionBase(Section->getBase());
  if (const auto *Element = llvm::dyn_cast<clang::ArraySubscriptExpr>(Item))
    return sectionBase(Element->getBase());
  return Item;
}

/// The variable that an item of a clause is, or is a section of; else null.
inline const clang::ValueDecl *rootVariable(const clang::Expr *Item) {
  const auto *Name = llvm::dyn_cast<clang::DeclRefExpr>(sectionBase(Item));
  return Name ? Name->getDecl() : nullptr;
}

} // namespace gputidy

#endif
