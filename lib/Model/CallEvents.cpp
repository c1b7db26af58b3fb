#include "Model/CallEvents.h"
#include "Model/Finding.h"

namespace gputidy {

const DataType *Buffer::pointerSlot() const {
  const Object *In = Start.In;
  const DataType *Type = In ? In->Type : nullptr;
  if (!Type || !Start.Offset->isConstant())
    return Element && Element->isPointer() ? Element : nullptr;
  auto Offset = static_cast<uint64_t>(Start.Offset->Constant);
  while (Type->element()->Kind == DataType::Record && Type != Element &&
         Type->element() != Element) {
    Type = Type->element();
    Offset %= Type->Size;
    const Field *Member = Type->fieldAt(Offset);
    if (!Member)
      return nullptr;
    Offset -= Member->Offset;
    Type = Member->Type;
  }
  Type = Type->element();
  return Type->isPointer() && (!Element || Element->element()->isPointer())
             ? Type
             : nullptr;
}

std::string Buffer::name() const {
  if (Text.empty())
    return Start ? nameOf(*Start.In) : "the pointer";
  return quoted(Text);
}

} // namespace gputidy
