#include "FromClang/LinkNames.h"
#include "FromClang/Callee.h"
#include "FromClang/Side.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace gputidy {

std::string LinkNames::mangle(GlobalDecl D) {
  const auto *Named = cast<NamedDecl>(D.getDecl());
  if (!Mangler->shouldMangleDeclName(Named))
    return Named->getNameAsString();
  std::string Name;
  llvm::raw_string_ostream Out(Name);
  Mangler->mangleName(D, Out);
  return Name;
}

llvm::StringRef LinkNames::fileName(const Decl &D) const {
  const SourceManager &SM = Context.getSourceManager();
  return llvm::sys::path::filename(
      SM.getFilename(SM.getExpansionLoc(D.getLocation())));
}

static bool isLinked(const ValueDecl &D) {
  return !D.isInvalidDecl() && !D.isTemplated() &&
         !D.getType()->containsErrors() && D.isExternallyVisible() &&
         !isLibrary(D);
}

static GlobalDecl entryOf(const FunctionDecl &F) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&F))
    return {Constructor, Ctor_Complete};
  if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(&F))
    return {Destructor, Dtor_Complete};
  return isKernel(F) ? GlobalDecl(&F, KernelReferenceKind::Kernel)
                     : GlobalDecl(&F);
}

void LinkNames::describe(const FunctionDecl &F, ir::Function &Into) {
  if (!isLinked(F) || F.isMain() || isLambdaCallOperator(&F) ||
      isa<CXXDeductionGuideDecl>(F))
    return;
  // The host and the device may each have a function of one signature.
  Into.Key = ir::linkKey(mangle(entryOf(F)) +
                         (Into.isDeviceOnly() ? " on the device" : ""));
  // A source goes with the header of its name, also if it does not include
  // that.
  Into.DeclaredIn =
      ir::linkKey(llvm::sys::path::stem(fileName(*F.getFirstDecl())));
  // Clang gives all kernels a strong linkage on the device.
  const TemplateSpecializationKind Kind = F.getTemplateSpecializationKind();
  Into.IsExported =
      Into.HasBody && !F.isImplicit() && Kind != TSK_ImplicitInstantiation &&
      (Kind == TSK_ExplicitInstantiationDefinition || !F.isInlined());
}

void LinkNames::describe(const VarDecl &Global, ir::Variable &Into) {
  if (!isLinked(Global) || Into.Where == Space::Shared ||
      isa<DecompositionDecl>(Global))
    return;
  Into.Key = ir::linkKey(mangle(&Global));
  const VarDecl *Definition = Global.getDefinition();
  Into.IsSoleDefinition =
      Definition && Definition->isFileVarDecl() && !Definition->isInline() &&
      !isTemplateInstantiation(Definition->getTemplateSpecializationKind());
  // In C, several files may define it with no initializer.
  Into.IsExported = Into.IsSoleDefinition || Global.getActingDefinition();
}

void LinkNames::describe(const FieldDecl &Member, ir::Variable &Into) {
  const RecordDecl &Owner = *Member.getParent();
  if (isLibrary(Owner) || Owner.isLambda() || Owner.isInAnonymousNamespace() ||
      Owner.getParentFunctionOrMethod())
    return;
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.SuppressTagKeyword = true;
  Policy.AnonymousTagLocations = false;
  Into.Key = ir::linkKey(
      fileName(Owner) + " " +
      QualType(Context.getCanonicalTagType(&Owner)).getAsString(Policy) + " " +
      Member.getName());
}

} // namespace gputidy
