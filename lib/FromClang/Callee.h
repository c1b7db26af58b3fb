// What a declaration is: the user's or a library's, and its row in the tables.

#ifndef GPUTIDY_FROMCLANG_CALLEE_H
#define GPUTIDY_FROMCLANG_CALLEE_H

#include "Api/Framework.h"
#include "Program/Program.h"
#include "clang/AST/DeclCXX.h"

namespace gputidy {

/// The name that the tables use.
std::string plainName(const clang::NamedDecl &D);

/// Whether it comes from a system header or one of NVIDIA's libraries, which
/// are known through the tables and not through their bodies.
bool isLibrary(const clang::Decl &D);

/// Whether it is the function of a library that the tables do not know.
bool isThirdParty(const clang::FunctionDecl &F);

/// Whether it is a library's function whose body the analysis never reads.
bool isOutOfSight(const clang::FunctionDecl &F);

/// The row of a class, or of the class that T names or refers to.
const api::Class *classOf(clang::QualType T);

/// As in "'solve'" or "the lambda".
std::string displayName(const clang::FunctionDecl &F);

/// The bodies that calling an object of type T may run.
llvm::SmallVector<const clang::FunctionDecl *, 1>
callOperators(clang::QualType T);

/// The user's own `operator new` or `operator delete` that serves objects of a
/// class, which may be null, in place of the library's; else null.
const clang::FunctionDecl *
userOperator(clang::ASTContext &Context, clang::OverloadedOperatorKind Operator,
             const clang::CXXRecordDecl *Class = nullptr);

struct Callee {
  std::string Name;
  std::string DisplayName;
  const api::Function *Row = nullptr;
  api::Action Performs = api::Action::Foreign;
  uint8_t Details = 0;
  /// The definition, if its body is to be followed.
  const clang::FunctionDecl *Body = nullptr;
  bool IsLibrary = false;
  bool IsThirdParty = false;
};

class Callees {
public:
  explicit Callees(const ir::Program &Wrappers) : Wrappers(Wrappers) {}
  const Callee &operator[](const clang::FunctionDecl *F);

private:
  const ir::Program &Wrappers;
  llvm::DenseMap<const clang::FunctionDecl *, std::unique_ptr<Callee>> Known;
};

} // namespace gputidy

#endif
