// Clang's functions and variables as the Program's.

#ifndef GPUTIDY_FROMCLANG_SYMBOLS_H
#define GPUTIDY_FROMCLANG_SYMBOLS_H

#include "FromClang/LinkNames.h"
#include "FromClang/Outline.h"
#include "FromClang/Types.h"
#include "Program/Builder.h"

namespace gputidy {

/// One translation unit, as far as it has been lowered.
class Symbols {
public:
  Symbols(clang::ASTContext &Context, const Settings &Options,
          llvm::ArrayRef<clang::SourceLocation> Errors, ir::Program &Into);

  /// Null for null.
  const ir::Function *function(const clang::FunctionDecl *F);
  /// The same without its signature, which would lower all types in it.
  ir::Function &entry(const clang::FunctionDecl &F);
  /// Null for one that the lowering has made up.
  const clang::FunctionDecl *declarationOf(const ir::Function &F) const {
    return Declarations.lookup(&F);
  }
  /// Also for a member.
  ir::Variable &variable(const clang::ValueDecl &D);

  clang::ASTContext &Context;
  const Settings &Options;
  ir::Builder Make;
  Outline Code;
  /// Set if the Program may be linked with others.
  std::optional<LinkNames> Links;
  Types Lowered{Context, Make.Into, *this};
  llvm::DenseMap<const clang::Stmt *, ir::GpuSite *> Sites;
  /// What stands for the bound of an array of run-time size.
  llvm::DenseMap<const clang::Expr *, const ir::Variable *> Bounds;

private:
  void describeGlobal(const clang::VarDecl &Global, ir::Variable &Into);

  llvm::DenseMap<const clang::Decl *, ir::Function *> Functions;
  llvm::DenseMap<const ir::Function *, const clang::FunctionDecl *>
      Declarations;
  llvm::DenseMap<const clang::Decl *, ir::Variable *> Variables;
};

} // namespace gputidy

#endif
