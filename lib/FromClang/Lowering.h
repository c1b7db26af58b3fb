// Clang's AST as a Program. All that is particular to C and C++ ends here.

#ifndef GPUTIDY_FROMCLANG_LOWERING_H
#define GPUTIDY_FROMCLANG_LOWERING_H

#include "Program/Program.h"
#include "clang/Basic/SourceLocation.h"

namespace clang {
class ASTContext;
class Preprocessor;
} // namespace clang

namespace gputidy {

/// Each needs more than the one before.
enum class Purpose : uint8_t { Findings, Coverage, Linking };

/// Fills in the index. The functions are lowered when Into is asked for them,
/// so the AST must last until then. A function with one of the parser's Errors
/// in it is broken.
void lower(clang::ASTContext &Context, clang::Preprocessor &PP,
           const Settings &Options,
           llvm::ArrayRef<clang::SourceLocation> Errors, Purpose For,
           ir::Program &Into);

} // namespace gputidy

#endif
