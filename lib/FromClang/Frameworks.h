// The types and calls of the frameworks in Api/Framework.h.

#ifndef GPUTIDY_FROMCLANG_FRAMEWORKS_H
#define GPUTIDY_FROMCLANG_FRAMEWORKS_H

#include "Model/Settings.h"
#include "Program/Type.h"
#include "clang/AST/Expr.h"

namespace gputidy {

class Types;

/// Tells the side of an array, a policy or a space from the way its type is
/// written. With a host back end, the types themselves are the same for both
/// sides.
class Sides {
public:
  Sides(clang::ASTContext &Context, const Settings &Options)
      : Context(Context), Options(Options) {}

  /// As in ir::Type::Side.
  std::optional<Space> of(clang::QualType T);
  /// Whether a call of a framework's launcher starts device code.
  bool launches(const clang::CallExpr &Call);
  /// Whether a function may do other things when it is built for a GPU.
  bool dependsOnBackEnd(const clang::FunctionDecl &F);

private:
  Space configured();
  bool pretends() {
    return Options.DefaultSpaceIsGpu && !isGpuMemory(configured());
  }
  Space defaultSide() { return pretends() ? Space::Device : configured(); }
  Space written(clang::QualType T);
  Space ofAlias(const clang::TypedefType &Alias);
  Space ofArguments(llvm::ArrayRef<clang::TemplateArgument> Arguments);
  bool testsBackEnd(clang::FileID File);

  clang::ASTContext &Context;
  const Settings &Options;
  std::optional<Space> Configured;
  llvm::DenseMap<clang::FileID, bool> Tests;
};

/// Reads the template arguments of an array or a policy.
void describeFrameworkClass(clang::QualType T, Types &Lowered,
                            ir::Container &Into);

/// The value that an argument wraps in an `optional`; else the argument.
const clang::Expr &withoutOptional(const clang::Expr &Argument);

} // namespace gputidy

#endif
