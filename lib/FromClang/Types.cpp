#include "FromClang/Types.h"
#include "FromClang/Captures.h"
#include "FromClang/Containers.h"
#include "FromClang/Side.h"
#include "FromClang/Symbols.h"

using namespace clang;

namespace gputidy {

static ir::Type::Form formOf(QualType T) {
  using enum ir::Type::Form;
  const std::pair<bool, ir::Type::Form> Tests[] = {
      {T->isVoidType(), Void},
      {T->isBooleanType(), Bool},
      {T->isIntegerType(), Integer},
      {T->isIntegralOrEnumerationType(), ScopedEnum},
      {T->isRealFloatingType(), Real},
      {T->isAnyComplexType(), Complex},
      {T->isPointerType(), Pointer},
      {T->isNullPtrType(), Null},
      {T->isReferenceType(), Reference},
      {T->isArrayType(), Array},
      {T->isRecordType(), Struct},
      {T->isFunctionType(), Procedure}};
  for (const auto &[Holds, Is] : Tests)
    if (Holds)
      return Is;
  return Other;
}

static bool isStatus(QualType T) {
  const EnumDecl *Status = T->getAsEnumDecl();
  return Status && !Status->enumerators().empty() &&
         Status->enumerator_begin()->getName().ends_with_insensitive("success");
}

const ir::Type &Types::operator[](QualType T) {
  const ir::Type &Plain = canonical(T.getCanonicalType());
  const std::optional<Space> Side =
      Plain.Class ? Names.Code.Spaces.of(T) : std::nullopt;
  if (!Side)
    return Plain;
  const ir::Type *&Own = WithSide[{&Plain, static_cast<unsigned>(*Side)}];
  if (!Own) {
    ir::Type Copy = Plain;
    Copy.Side = Side;
    Own = &Into.add(Copy);
  }
  return *Own;
}

const ir::Type &Types::canonical(QualType T) {
  if (const ir::Type *Found = Known.lookup(T.getAsOpaquePtr()))
    return *Found;
  ir::Type &New = Into.add(ir::Type{formOf(T), &layoutOf(T)});
  Known[T.getAsOpaquePtr()] = &New;
  New.Number = Numbers.try_emplace(New.Layout, Into.newNumber()).first->second;
  New.IsConst = T.isConstQualified();
  New.IsVolatile = T.isVolatileQualified();
  New.IsRValue = T->isRValueReferenceType();
  if (New.isIntegerOrEnum()) {
    New.Width = Context.getIntWidth(T);
    New.IsUnsigned = T->isUnsignedIntegerOrEnumerationType();
    New.IsStatus = isStatus(T);
  } else if (New.isPointer() || New.isReference()) {
    New.Inner = &(*this)[T->getPointeeType()];
  } else if (const ArrayType *Array = Context.getAsArrayType(T)) {
    if (const auto *Fixed = dyn_cast<ConstantArrayType>(Array))
      New.Count = Fixed->getSExtSize();
    New.NeedsDestructor = T.isDestructedType() == QualType::DK_cxx_destructor;
    New.Inner = &(*this)[Array->getElementType()];
  } else if (const RecordDecl *Record = T->getAsRecordDecl();
             Record && !Record->isDependentContext()) {
    New.NeedsDestructor = T.isDestructedType() == QualType::DK_cxx_destructor;
    New.Class = &recordOf(*Record);
  }
  return New;
}

static void describeCapture(const CXXRecordDecl &Closure,
                            const LambdaCapture &Capture, ir::Member &Part,
                            ir::Program &Into) {
  Part.Name = Capture.capturesVariable()
                  ? Into.text(Capture.getCapturedVar()->getName())
                  : "this";
  Part.CapturedBy = Capture.getCaptureKind() == LCK_This ? Route::CapturedThis
                    : Capture.getCaptureKind() == LCK_ByRef
                        ? Route::CaptureByReference
                        : Route::CaptureByValue;
  Part.CapturedAt = locationOf(Part.CapturedBy == Route::CaptureByReference &&
                                       Capture.isImplicit()
                                   ? Closure.getLocation()
                                   : Capture.getLocation());
}

void Types::addMembers(const RecordDecl &Record, ir::Record &Class) {
  const auto *Cxx = dyn_cast<CXXRecordDecl>(&Record);
  if (Cxx)
    for (const CXXBaseSpecifier &Base : Cxx->bases())
      Class.Members.push_back({"", offsetOf(*Cxx, Base),
                               &(*this)[Base.getType()], /*IsBase=*/true});
  for (const FieldDecl *Field : Record.fields())
    Class.Members.push_back({Into.text(Field->getName()), offsetOf(*Field),
                             &(*this)[Field->getType()]});
  if (Class.IsClosure)
    for (auto [Part, Capture] : llvm::zip(Class.Members, Cxx->captures()))
      describeCapture(*Cxx, Capture, Part, Into);
}

static bool isCopiedAsBytes(const CXXRecordDecl &Class) {
  return Class.isTriviallyCopyable() || (Class.hasTrivialCopyConstructor() &&
                                         Class.hasSimpleCopyConstructor() &&
                                         !Class.hasNonTrivialMoveConstructor());
}

const ir::Record &Types::recordOf(const RecordDecl &Record) {
  if (const ir::Record *Found = Records.lookup(&Record))
    return *Found;
  ir::Record &New = Into.add(ir::Record{locationOf(Record.getLocation())});
  Records[&Record] = &New;
  const QualType T = Context.getCanonicalTagType(&Record);
  New.IsLibrary = isLibrary(Record);
  New.IsUnion = Record.isUnion();
  New.IsClosure = Record.isLambda();
  New.IsCopiedAsBytes = true;
  New.AsContainer = describeContainer(T, Context, *this, Names);
  if (!Record.isCompleteDefinition() || Record.isInvalidDecl())
    return New;
  if (!New.AsContainer || !New.AsContainer->Row->isOfFramework())
    addMembers(Record, New);
  const auto *Class = dyn_cast<CXXRecordDecl>(&Record);
  if (!Class)
    return New;
  New.IsCopiedAsBytes = isCopiedAsBytes(*Class);
  New.IsExecutionPolicy = isExecutionPolicy(T);
  if (!Class->hasTrivialDestructor())
    New.Destructor = Names.function(Class->getDestructor());
  if (!New.IsLibrary && !New.IsClosure && New.Destructor)
    for (const CXXConstructorDecl *Constructor : Class->ctors())
      if (!Constructor->isDeleted() && !Constructor->isTrivial())
        New.Constructors.push_back(Names.function(Constructor));
  for (const FunctionDecl *Body : callOperators(T))
    New.CallOperators.push_back(Names.function(Body));
  if (Class->isPolymorphic() && !New.IsLibrary) {
    for (const CXXMethodDecl *Method : Class->methods())
      if (Method->isVirtual())
        New.Virtuals.push_back(Names.function(Method));
    New.OperatorDelete =
        Names.function(userOperator(Context, OO_Delete, Class));
  }
  return New;
}

void Types::addCaptureFixes(QualType T) {
  const CXXRecordDecl *Class =
      Context.getBaseElementType(T)->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || !WithFixes.insert(Class).second)
    return;
  for (const CXXBaseSpecifier &Base : Class->bases())
    addCaptureFixes(Base.getType());
  for (const FieldDecl *Field : Class->fields())
    addCaptureFixes(Field->getType());
  if (!Class->isLambda())
    return;
  recordOf(*Class);
  for (auto [Part, Capture] :
       llvm::zip(Records[Class]->Members, Class->captures()))
    if (Part.CapturedBy == Route::CaptureByReference) {
      Part.CaptureByCopy = captureByCopy(*Class, Capture, /*RunsAtOnce=*/true);
      Part.CopyMustRunAtOnce =
          Part.CaptureByCopy &&
          !captureByCopy(*Class, Capture, /*RunsAtOnce=*/false);
    }
}

} // namespace gputidy
