#include "FromClang/Callee.h"
#include "FromClang/Side.h"
#include "Model/Finding.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace gputidy {

static std::string ownName(const NamedDecl &D) {
  if (const IdentifierInfo *Identifier = D.getIdentifier())
    return Identifier->getName().str();
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(D))
    return (isa<CXXDestructorDecl>(D) ? "~" : "") +
           ownName(*cast<CXXMethodDecl>(D).getParent());
  return isa<CXXConversionDecl>(D) && !cast<CXXConversionDecl>(D)
                                           .getConversionType()
                                           ->isBooleanType()
             ? "operator conversion"
             : D.getNameAsString();
}

std::string plainName(const NamedDecl &D) {
  std::string Name = ownName(D);
  for (const DeclContext *In = D.getDeclContext(); In; In = In->getParent())
    if (isa<NamespaceDecl, RecordDecl>(In) && !In->isInlineNamespace())
      if (const IdentifierInfo *Scope = cast<NamedDecl>(In)->getIdentifier())
        Name.insert(0, Scope->getName().str() + "::");
  return Name;
}

bool isLibrary(const Decl &D) {
  const SourceManager &SM = D.getASTContext().getSourceManager();
  if (D.getLocation().isInvalid() ||
      SM.isInSystemHeader(SM.getExpansionLoc(D.getLocation())))
    return true;
  const NamespaceDecl *Outermost = nullptr;
  for (const DeclContext *In = D.getDeclContext(); In; In = In->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(In))
      Outermost = Namespace;
  // Projects keep copies of these among their own headers.
  return Outermost &&
         llvm::is_contained({"thrust", "cub"}, Outermost->getName());
}

bool isThirdParty(const FunctionDecl &F) {
  const SourceManager &SM = F.getASTContext().getSourceManager();
  const SourceLocation Loc = F.getLocation();
  if (Loc.isInvalid() || F.getBuiltinID() != 0 || F.isTrivial() ||
      !isLibrary(F))
    return false;
  const std::string Name = plainName(F);
  return !api::isRuntimeName(Name) && !api::isGpuLibrary(Name) &&
         !api::isRuntimeHeader(SM.getFilename(SM.getExpansionLoc(Loc)));
}

/// Whether it only shares its name with a function that is followed: it is a
/// parallel algorithm, or picks a number from a list.
static bool isOtherOverload(const FunctionDecl &F) {
  if (F.getNumParams() == 1 && F.getReturnType()->isArithmeticType() &&
      !isa<CXXMethodDecl>(F) &&
      !F.getParamDecl(0)->getType()->isReferenceType())
    if (const api::Class *Row = classOf(F.getParamDecl(0)->getType()))
      return Row->Is == api::Shape::View;
  return F.getNumParams() > 3 && api::isAlgorithm(plainName(F));
}

bool isOutOfSight(const FunctionDecl &F) {
  if (!isLibrary(F))
    return false;
  if (const api::Function *Row = api::findFunction(plainName(F)))
    return Row->Does != api::Effect::Transparent || isOtherOverload(F);
  // A third party's host code is read to see whether it waits for the GPU.
  return isCudaDeviceOnly(F) || !isThirdParty(F);
}

const api::Class *classOf(QualType T) {
  const CXXRecordDecl *Record = T.getNonReferenceType()->getAsCXXRecordDecl();
  const auto *Instance =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(Record);
  if (!Instance)
    return Record && isLibrary(*Record) ? api::findClass(plainName(*Record))
                                        : nullptr;
  const api::Class *Row = api::findClass(plainName(*Instance));
  const TemplateArgumentList &Arguments = Instance->getTemplateArgs();
  if (Row && Row->isOfFramework() && !isLibrary(*Instance))
    return nullptr;
  // std::vector<bool> packs its elements.
  if (Row && Row->Name == "std::vector" &&
      Arguments[0].getAsType()->isBooleanType())
    return api::findClass("std::forward_list");
  return Row;
}

std::string displayName(const FunctionDecl &F) {
  if (isLambdaCallOperator(&F))
    return "the lambda";
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&F))
    return quoted(ownName(*Method->getParent()) + "::" + ownName(F));
  // A macro adds the version to the name that the user writes.
  const std::string Name = ownName(F);
  llvm::StringRef Written = Name;
  if (isLibrary(F))
    Written.consume_back("_v2");
  return quoted(Written);
}

llvm::SmallVector<const FunctionDecl *, 1> callOperators(QualType T) {
  llvm::SmallVector<const FunctionDecl *, 1> Found;
  const CXXRecordDecl *Record = T.getNonReferenceType()->getAsCXXRecordDecl();
  if (!Record || !Record->hasDefinition() || isLibrary(*Record))
    return Found;
  auto Add = [&](const FunctionDecl *F) {
    if (const FunctionDecl *Definition = F->getDefinition())
      Found.push_back(Definition);
  };
  for (const NamedDecl *D : Record->lookup(
           Record->getASTContext().DeclarationNames.getCXXOperatorName(
               OO_Call))) {
    if (const auto *Template = dyn_cast<FunctionTemplateDecl>(D))
      llvm::for_each(Template->specializations(), Add);
    else if (const auto *F = dyn_cast<FunctionDecl>(D))
      Add(F);
  }
  return Found;
}

static const FunctionDecl *operatorIn(const DeclContext &Scope,
                                      DeclarationName Name) {
  const bool Releases = Name.isAnyOperatorDelete();
  for (const NamedDecl *D : Scope.lookup(Name)) {
    const auto *F = dyn_cast<FunctionDecl>(D->getUnderlyingDecl());
    if (F && (isa<CXXMethodDecl>(F) || (F->hasBody(F) && !isLibrary(*F))) &&
        (F->getNumParams() == 1 ||
         (Releases && F->getNumParams() == 2 &&
          F->getParamDecl(1)->getType()->isIntegerType())))
      return F;
  }
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Scope))
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (const FunctionDecl *Found =
              operatorIn(*Base.getType()->getAsCXXRecordDecl(), Name))
        return Found;
  return nullptr;
}

const FunctionDecl *userOperator(ASTContext &Context,
                                 OverloadedOperatorKind Operator,
                                 const CXXRecordDecl *Class) {
  const DeclarationName Name =
      Context.DeclarationNames.getCXXOperatorName(Operator);
  const FunctionDecl *Found = Class && Class->hasDefinition()
                                  ? operatorIn(*Class->getDefinition(), Name)
                                  : nullptr;
  if (!Found)
    Found = operatorIn(*Context.getTranslationUnitDecl(), Name);
  // The library's forms for arrays call the plain ones.
  if (Found || Operator == OO_New || Operator == OO_Delete)
    return Found;
  return userOperator(Context, Operator == OO_Array_New ? OO_New : OO_Delete);
}

const Callee &Callees::operator[](const FunctionDecl *F) {
  std::unique_ptr<Callee> &Entry = Known[F];
  if (Entry)
    return *Entry;
  Entry = std::make_unique<Callee>();
  Entry->Name = plainName(*F);
  Entry->DisplayName = displayName(*F);
  if (const api::Function *Own = Wrappers.wrapper(Entry->Name)) {
    Entry->Row = Own;
    Entry->IsLibrary = true;
    return *Entry;
  }
  const FunctionDecl *Definition = nullptr;
  // With `declare variant`, it is not known which body runs.
  const bool HasBody =
      F->hasBody(Definition) && Definition->getBody() &&
      (isLibrary(*F) ||
       !F->getMostRecentDecl()->hasAttr<OMPDeclareVariantAttr>()) &&
      !Definition->isInvalidDecl() && !Definition->isDependentContext();
  Entry->IsLibrary =
      HasBody ? isLibrary(*Definition)
              : isLibrary(*F->getFirstDecl()) || F->getBuiltinID() != 0;
  // The user's own definition wins over a row of the same name.
  if (Entry->IsLibrary || !HasBody)
    Entry->Row = api::findFunction(Entry->Name);
  // A C++ function of the user's is not libc's, whatever its name.
  if (Entry->Row && !Entry->IsLibrary && !F->isExternC() &&
      (Entry->Row->is(api::Libc) || Entry->Row->Does >= api::Effect::Identity))
    Entry->Row = nullptr;
  Entry->IsThirdParty = Entry->IsLibrary && isThirdParty(*F);
  // std::move is also an algorithm.
  if (Entry->Row && Entry->Row->Does == api::Effect::Identity &&
      F->isInStdNamespace() && F->getNumParams() != 1)
    Entry->Row = nullptr;
  const bool Transparent =
      Entry->Row && Entry->Row->Does == api::Effect::Transparent;
  if (Transparent)
    Entry->Row = nullptr;
  if (HasBody && ((Transparent && !isOtherOverload(*F)) || !Entry->IsLibrary))
    Entry->Body = Definition;
  if (Entry->IsLibrary && !Entry->Row && !Transparent) {
    const auto *Method = dyn_cast<CXXMethodDecl>(F);
    // An assignment to a temporary goes to its elements.
    const bool IsOfTemporary = Method &&
                               Method->getRefQualifier() == RQ_RValue &&
                               Method->getOverloadedOperator() == OO_Equal;
    const api::FrameworkFunction Row =
        api::findFrameworkFunction(Entry->Name + (IsOfTemporary ? "&&" : ""));
    Entry->Performs = Row.Does;
    Entry->Details = Row.Details;
  }
  return *Entry;
}

} // namespace gputidy
