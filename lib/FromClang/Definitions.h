// Whole functions.

#ifndef GPUTIDY_FROMCLANG_DEFINITIONS_H
#define GPUTIDY_FROMCLANG_DEFINITIONS_H

#include "FromClang/Symbols.h"

namespace gputidy {

ir::Definition lowerDefinition(Symbols &Names, const clang::FunctionDecl &F);

/// The initializers of globals that run before `main`.
ir::Definition lowerStartup(Symbols &Names);

} // namespace gputidy

#endif
