// The GPU code that --coverage counts, also in code that is never lowered.

#ifndef GPUTIDY_FROMCLANG_PLACES_H
#define GPUTIDY_FROMCLANG_PLACES_H

#include "FromClang/Symbols.h"

namespace gputidy {

/// Calls Add with each launch, compute region, copy and release in a function,
/// with the statement that it is in.
void forEachPlace(
    Symbols &Names, const clang::FunctionDecl &F,
    llvm::function_ref<void(ir::SitePlace, const clang::Stmt &)> Add);

} // namespace gputidy

#endif
