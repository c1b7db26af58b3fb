// The sizes and members of types, as the checks see them.

#include "FromClang/Callee.h"
#include "FromClang/Types.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace gputidy {

static bool hasLayout(const RecordDecl *Record) {
  Record = Record ? Record->getDefinition() : nullptr;
  return Record && Record->isCompleteDefinition() && !Record->isInvalidDecl() &&
         !Record->isDependentContext();
}

std::optional<int64_t> Types::offsetOf(const FieldDecl &Member) const {
  if (!hasLayout(Member.getParent()))
    return std::nullopt;
  return Context.getFieldOffset(&Member) / Context.getCharWidth();
}

std::optional<int64_t> Types::offsetOf(const CXXRecordDecl &Derived,
                                       const CXXBaseSpecifier &Base) const {
  if (!hasLayout(&Derived) || Base.isVirtual())
    return std::nullopt;
  return Context.getASTRecordLayout(&Derived)
      .getBaseClassOffset(Base.getType()->getAsCXXRecordDecl())
      .getQuantity();
}

void Types::layOut(const RecordDecl &Record, DataType &Layout) {
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (const std::optional<int64_t> Offset = offsetOf(*Class, Base);
          Offset && !Base.getType()->getAsCXXRecordDecl()->isEmpty())
        Layout.Fields.push_back(
            {"", static_cast<uint64_t>(*Offset), &layoutOf(Base.getType())});
  for (const FieldDecl *Member : Record.fields())
    if (const std::optional<int64_t> Offset = offsetOf(*Member);
        Offset && !Member->isBitField() &&
        // HIP's `float4` overlays its members with one vector.
        !(Record.isUnion() && Member->getType()->isVectorType()))
      Layout.Fields.push_back({Member->getName().str(),
                               static_cast<uint64_t>(*Offset),
                               &layoutOf(Member->getType())});
  const DataType *Scalar = Layout.uniformScalar();
  // Of the user's own types, a pair of reals is taken for a complex number.
  Layout.IsVector =
      Scalar && (isLibrary(Record) ? !Scalar->isPointer()
                                   : Scalar->Kind == DataType::Real &&
                                         Layout.Size == 2 * Scalar->Size);
}

const DataType &Types::layoutOf(QualType T) {
  const Type *Key = T.getCanonicalType().getTypePtr();
  if (const DataType *Found = Layouts.lookup(Key))
    return *Found;
  if (Key->isPointerType() || Key->isReferenceType() || Key->isNullPtrType()) {
    const DataType &Inner =
        layoutOf(Key->isNullPtrType() ? Context.VoidTy : Key->getPointeeType());
    const DataType *&Pointer = Pointers[&Inner];
    if (!Pointer)
      Pointer = &Into.add(DataType{
          DataType::Pointer,
          Inner.Name + (Inner.isPointer() ? "*" : " *"),
          Context.getTypeSize(Context.VoidPtrTy) / Context.getCharWidth(),
          &Inner,
          {}});
    return *(Layouts[Key] = Pointer);
  }

  DataType &New = Into.add(DataType{});
  Layouts[Key] = &New;
  const QualType Plain(Key, 0);
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.SuppressTagKeyword = true;
  Policy.AnonymousTagLocations = false;
  New.Name = Plain.getAsString(Policy);
  New.HasOtherName = Key->isEnumeralType();
  if (Key->isVoidType() || Key->isCharType() || Key->isStdByteType())
    New.Kind = DataType::Bytes;
  if (const ArrayType *Array = Context.getAsArrayType(Plain)) {
    New.Kind = DataType::Array;
    New.Inner = &layoutOf(Array->getElementType());
    if (const auto *Fixed = dyn_cast<ConstantArrayType>(Array))
      New.Size = Fixed->getZExtSize() * New.Inner->Size;
    return New;
  }
  if (Key->isDependentType() || Key->containsErrors() ||
      Key->isUndeducedType() || Key->isIncompleteType() ||
      Key->isFunctionType() || Key->isPlaceholderType() ||
      Key->isSizelessType() ||
      (Key->isRecordType() && !hasLayout(Key->getAsRecordDecl())))
    return New;

  New.Size = Context.getTypeSizeInChars(Plain).getQuantity();
  if (const RecordDecl *Record = Key->getAsRecordDecl()) {
    const api::Class *Row = classOf(Plain);
    New.Kind = DataType::Record;
    // Flow/Framework/Descriptions.h tells what such an object is taken to hold.
    if (Row && Row->isOfFramework())
      New.Fields = {
          {"", 0,
           &layoutOf(Row->isArray() ? Context.VoidPtrTy : Context.BoolTy)}};
    else
      layOut(*Record->getDefinition(), New);
    New.IsHandle = Row && Row->Is != api::Shape::Cursor &&
                   Row->Is != api::Shape::Entry &&
                   Row->Is < api::Shape::Callable;
  } else if (const auto *Complex = Key->getAs<ComplexType>()) {
    New.Kind = DataType::Record;
    New.IsVector = true;
    const DataType &Part = layoutOf(Complex->getElementType());
    New.Fields = {{"", 0, &Part}, {"", Part.Size, &Part}};
  } else if (New.Kind != DataType::Bytes) {
    New.Kind = Key->isIntegralOrEnumerationType() ? DataType::Integer
               : Key->isRealFloatingType()        ? DataType::Real
                                                  : DataType::Other;
  }
  return New;
}

} // namespace gputidy
