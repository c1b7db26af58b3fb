#include "Parse/Shortcuts.h"
#include "FromClang/Callee.h"
#include "Parse/ErrorFilter.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace gputidy {

namespace {

class LibraryFilter : public ASTConsumer {
public:
  /// A template's body may be the only user of one of the user's templates.
  bool shouldSkipFunctionBody(Decl *D) override {
    const auto *F = dyn_cast<FunctionDecl>(D);
    return F && !F->isTemplated() && isOutOfSight(*F);
  }

  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *F) override {
    if (isOutOfSight(*F) && !leadsToUserCode(*F))
      F->setHasSkippedBody();
  }

private:
  bool leadsToUserCode(const TemplateArgument &Argument);
  bool leadsToUserCode(const DeclContext &Scope);

  llvm::DenseMap<const DeclContext *, bool> Known;
};

/// Has the bodies of system headers' templates parsed only once they are
/// instantiated.
class TemplateDelayer : public PPCallbacks {
public:
  explicit TemplateDelayer(LangOptions &Language) : Language(Language) {}

  void FileChanged(SourceLocation /*Loc*/, FileChangeReason /*Reason*/,
                   SrcMgr::CharacteristicKind Kind, FileID /*From*/) override {
    Language.DelayedTemplateParsing = SrcMgr::isSystem(Kind);
  }

private:
  LangOptions &Language;
};

} // namespace

bool LibraryFilter::leadsToUserCode(const TemplateArgument &Argument) {
  if (Argument.getKind() == TemplateArgument::Pack)
    return llvm::any_of(
        Argument.pack_elements(),
        [&](const TemplateArgument &Part) { return leadsToUserCode(Part); });
  if (Argument.getKind() == TemplateArgument::Template) {
    const TemplateDecl *Template = Argument.getAsTemplate().getAsTemplateDecl();
    return !Template || !isLibrary(*Template);
  }
  if (Argument.getKind() != TemplateArgument::Type)
    return false;
  const Type *T = Argument.getAsType().getNonReferenceType().getTypePtr();
  while (T->isPointerType() || T->isArrayType())
    T = T->getPointeeOrArrayElementType();
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  return Class && leadsToUserCode(*Class);
}

/// Whether using this class, or instantiating this function, may give a body to
/// a function of the user's.
bool LibraryFilter::leadsToUserCode(const DeclContext &Scope) {
  if (Scope.isFileContext())
    return false;
  if (const auto Found = Known.find(&Scope); Found != Known.end())
    return Found->second;
  const auto *Class = dyn_cast<CXXRecordDecl>(&Scope);
  if (Class && !isLibrary(*Class)) {
    if (Class->isLambda())
      return Class->isGenericLambda();
    return Class->getTemplateInstantiationPattern() ||
           !Class->hasDefinition() || !Class->hasTrivialDestructor() ||
           Class->getNumBases() > 0 ||
           llvm::any_of(Class->getDefinition()->decls(),
                        llvm::IsaPred<FunctionTemplateDecl>);
  }
  const TemplateArgumentList *Arguments = nullptr;
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Scope))
    Arguments = &Instance->getTemplateArgs();
  else if (const auto *F = dyn_cast<FunctionDecl>(&Scope))
    Arguments = F->getTemplateSpecializationArgs();
  const bool Leads =
      (Arguments && llvm::any_of(Arguments->asArray(),
                                 [&](const TemplateArgument &Argument) {
                                   return leadsToUserCode(Argument);
                                 })) ||
      leadsToUserCode(*Scope.getParent());
  return Known[&Scope] = Leads;
}

std::unique_ptr<ASTConsumer> takeShortcuts(CompilerInstance &Compiler) {
  Preprocessor &PP = Compiler.getPreprocessor();
  // Whoever needs one delayed body of a precompiled header has to load them
  // all.
  if (PP.TUKind == TU_Complete)
    PP.addPPCallbacks(
        std::make_unique<TemplateDelayer>(Compiler.getLangOpts()));
  // Such a body is only searched for a wait, which one with errors may hold.
  filterErrors(Compiler.getDiagnostics(), [&Compiler](const Diagnostic &) {
    const FunctionDecl *Around =
        Compiler.hasSema() ? Compiler.getSema().getCurFunctionDecl() : nullptr;
    return !Around ||
           !(isThirdParty(*Around) ||
             (isLibrary(*Around) && api::frameworkOf(plainName(*Around))));
  });
  return std::make_unique<LibraryFilter>();
}

} // namespace gputidy
