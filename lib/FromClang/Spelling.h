// The user's own text, for messages and fixes.

#ifndef GPUTIDY_FROMCLANG_SPELLING_H
#define GPUTIDY_FROMCLANG_SPELLING_H

#include "clang/AST/Expr.h"

namespace gputidy {

/// The characters of Range in a file; invalid if they are in a macro's body.
clang::CharSourceRange writtenRange(clang::SourceRange Range,
                                    const clang::ASTContext &Context);

/// E as written, or as Clang prints it if it comes from a macro's body.
std::string spell(const clang::Expr &E, const clang::ASTContext &Context);

} // namespace gputidy

#endif
