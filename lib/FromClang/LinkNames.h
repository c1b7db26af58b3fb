// The names by which other files know a file's functions and variables.

#ifndef GPUTIDY_FROMCLANG_LINKNAMES_H
#define GPUTIDY_FROMCLANG_LINKNAMES_H

#include "Program/Declarations.h"
#include "clang/AST/Mangle.h"

namespace gputidy {

class LinkNames {
public:
  explicit LinkNames(clang::ASTContext &Context)
      : Context(Context), Mangler(Context.createMangleContext()) {}

  void describe(const clang::FunctionDecl &F, ir::Function &Into);
  void describe(const clang::VarDecl &Global, ir::Variable &Into);
  void describe(const clang::FieldDecl &Member, ir::Variable &Into);

private:
  std::string mangle(clang::GlobalDecl D);
  /// Of the file that it is in, without the folder.
  llvm::StringRef fileName(const clang::Decl &D) const;

  clang::ASTContext &Context;
  std::unique_ptr<clang::MangleContext> Mangler;
};

} // namespace gputidy

#endif
