// What a declaration is: the user's or a library's, and its row in the tables.

#ifndef GPUTIDY_DEVICE_CALLEE_H
#define GPUTIDY_DEVICE_CALLEE_H

#include "Api/Class.h"
#include "Api/Declarations.h"
#include "Api/Function.h"
#include "clang/AST/DeclCXX.h"

namespace gputidy {

/// The name that the tables use.
std::string plainName(const clang::NamedDecl &D);

/// Whether it comes from a system header or one of NVIDIA's libraries, which
/// are known through the tables and not through their bodies.
bool isLibrary(const clang::Decl &D);

/// Whether it is a library's function whose body the analysis never follows.
bool isOutOfSight(const clang::FunctionDecl &F);

/// The row of a class, or of the class that T names or refers to.
const api::Class *classOf(clang::QualType T);

/// As in "'solve'" or "the lambda".
std::string displayName(const clang::FunctionDecl &F);

/// The bodies that calling an object of type T may run.
llvm::SmallVector<const clang::FunctionDecl *, 1>
callOperators(clang::QualType T);

struct Callee {
  std::string Name;
  std::string DisplayName;
  const api::Function *Row = nullptr;
  /// The definition, if its body is to be followed.
  const clang::FunctionDecl *Body = nullptr;
  bool IsLibrary = false;
};

class Callees {
public:
  explicit Callees(const Settings &Options);
  const Callee &operator[](const clang::FunctionDecl *F);

private:
  api::Declarations Declared;
  llvm::DenseMap<const clang::FunctionDecl *, std::unique_ptr<Callee>> Known;
};

} // namespace gputidy

#endif
