#include "Model/DataType.h"
#include "llvm/ADT/STLExtras.h"

namespace gputidy {

const Field *DataType::fieldAt(uint64_t Offset) const {
  for (const Field &Member : llvm::reverse(Fields))
    if (Member.Offset <= Offset && Offset - Member.Offset < Member.Type->Size)
      return &Member;
  return nullptr;
}

uint64_t DataType::runFrom(uint64_t Offset) const {
  if (const Field *Member = fieldAt(Offset))
    return Member->Type->runFrom(Offset - Member->Offset);
  return Size - std::min(Offset, Size);
}

bool DataType::contains(const DataType *Part) const {
  return element() == Part ||
         llvm::any_of(element()->Fields, [&](const Field &Member) {
           return Member.Type->contains(Part);
         });
}

const DataType *DataType::uniformScalar() const {
  if (element()->isScalar())
    return element();
  const DataType *Scalar = nullptr;
  for (const Field &Member : element()->Fields) {
    const DataType *Part = Member.Type->uniformScalar();
    if (!Part || (Scalar && Scalar != Part))
      return nullptr;
    Scalar = Part;
  }
  return Scalar;
}

} // namespace gputidy
