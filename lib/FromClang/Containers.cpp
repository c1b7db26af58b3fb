#include "FromClang/Containers.h"
#include "FromClang/Symbols.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace gputidy {

/// Null if the template has no such type argument.
static QualType templateArgument(QualType T, unsigned Index) {
  const auto *Instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      T->getAsCXXRecordDecl());
  if (!Instance || Index >= Instance->getTemplateArgs().size())
    return {};
  const TemplateArgument &Argument = Instance->getTemplateArgs()[Index];
  return Argument.getKind() == TemplateArgument::Type ? Argument.getAsType()
                                                      : QualType();
}

/// What a pointer, a container or an iterator leads to; null for other types.
static QualType elementOf(QualType T) {
  if (T->isPointerType())
    return T->getPointeeType();
  if (const ArrayType *Array = T->getAsArrayTypeUnsafe())
    return Array->getElementType();
  const api::Class *Row = classOf(T);
  const QualType First =
      Row && Row->hasElements() ? templateArgument(T, 0) : QualType();
  // An owner of an array names the array.
  return !First.isNull() &&
                 (Row->WrapsPointer || First->isIncompleteArrayType())
             ? elementOf(First)
             : First;
}

static const FunctionDecl *allocatorMember(const CXXRecordDecl &Allocator,
                                           llvm::StringRef Name) {
  if (Allocator.hasDefinition() && !isLibrary(Allocator))
    for (const CXXMethodDecl *Method : Allocator.methods())
      if (Method->getIdentifier() && Method->getName() == Name &&
          Method->hasBody() && !isAggregate(Method->getReturnType()))
        return Method;
  return nullptr;
}

static void readAllocator(QualType T, ASTContext &Context, Symbols &Names,
                          ir::Container &Into) {
  // A queue names the container that has the allocator.
  const QualType Given = Into.Row->Pops == api::Class::Neither
                             ? templateArgument(T, 1)
                             : templateArgument(templateArgument(T, 1), 1);
  const CXXRecordDecl *Allocator =
      Given.isNull() ? nullptr : Given->getAsCXXRecordDecl();
  const std::string Name = Allocator ? plainName(*Allocator) : "";
  if (Allocator && !api::isDefaultAllocator(Name)) {
    Into.Where = api::spaceOfAllocator(Name);
    Into.Allocate = Names.function(allocatorMember(*Allocator, "allocate"));
    Into.Release = Names.function(allocatorMember(*Allocator, "deallocate"));
    return;
  }
  Into.UsesOperators = true;
  Into.Allocate = Names.function(userOperator(Context, OO_New));
  Into.Release = Names.function(userOperator(Context, OO_Delete));
  Into.Where = Into.Allocate ? Space::Unknown : Space::HostHeap;
}

/// The call operator that takes an owner's pointer, if that is plain.
static const FunctionDecl *deleterBody(QualType Deleter, QualType Element,
                                       const ASTContext &Context) {
  auto Bodies = callOperators(Deleter);
  if (Bodies.size() > 1)
    llvm::erase_if(Bodies, [&](const FunctionDecl *Body) {
      const QualType Pointee =
          Body->getNumParams() == 1
              ? Body->getParamDecl(0)->getType()->getPointeeType()
              : QualType();
      return Pointee.isNull() ||
             !Context.hasSameUnqualifiedType(Pointee, Element);
    });
  return Bodies.size() == 1 ? Bodies.front() : nullptr;
}

std::optional<ir::Container> describeContainer(QualType T, ASTContext &Context,
                                               Types &Lowered, Symbols &Names) {
  ir::Container New = {classOf(T)};
  if (!New.Row)
    return std::nullopt;
  if (New.Row->isOfFramework())
    describeFrameworkClass(T, Lowered, New);
  const QualType Element = elementOf(T);
  if (Element.isNull())
    return New;
  New.Element = &Lowered[Element];
  if (New.Row->Is == api::Shape::Sequence)
    readAllocator(T, Context, Names, New);
  if (New.Row->Is == api::Shape::SharedOwner) {
    New.OwnsArray = templateArgument(T, 0)->isArrayType();
    New.Release = Names.function(
        userOperator(Context, OO_Delete, Element->getAsCXXRecordDecl()));
  }
  if (New.Row->Is != api::Shape::UniqueOwner)
    return New;
  const QualType Deleter = templateArgument(T, 1);
  const CXXRecordDecl *Class = Deleter->getAsCXXRecordDecl();
  New.Deleter = &Lowered[Deleter];
  New.OwnsArray = templateArgument(T, 0)->isArrayType();
  New.UsesOperators =
      Class && isLibrary(*Class) && api::isDefaultDeleter(plainName(*Class));
  New.Release = Names.function(
      New.UsesOperators
          ? userOperator(Context, New.OwnsArray ? OO_Array_Delete : OO_Delete,
                         Element->getAsCXXRecordDecl())
          : deleterBody(Deleter, Element, Context));
  return New;
}

} // namespace gputidy
