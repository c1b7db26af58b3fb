// Spares the parser the library code that cannot change a finding. Libraries
// are known by their tables, so nearly none of their function bodies matter.

#ifndef GPUTIDY_PARSE_SHORTCUTS_H
#define GPUTIDY_PARSE_SHORTCUTS_H

#include <memory>

namespace clang {
class ASTConsumer;
class CompilerInstance;
} // namespace clang

namespace gputidy {

/// The consumer must be among those of the parse, whose options must allow
/// skipping function bodies.
std::unique_ptr<clang::ASTConsumer>
takeShortcuts(clang::CompilerInstance &Compiler);

} // namespace gputidy

#endif
