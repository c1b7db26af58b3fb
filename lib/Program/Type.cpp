#include "Program/Type.h"

namespace gputidy::ir {

const Container *Type::container() const {
  const Record *Own = value().Class;
  return Own && Own->AsContainer ? &*Own->AsContainer : nullptr;
}

const Type *Type::element() const {
  if (Is == Pointer || Is == Array)
    return Inner;
  return container() ? container()->Element : nullptr;
}

bool Type::is(api::Shape Wanted) const {
  return container() && container()->Row->Is == Wanted;
}

bool Type::isFrameworkArray() const {
  return container() && container()->Row->isArray();
}

bool Type::isExecutionPolicy() const {
  return Class && Class->IsExecutionPolicy;
}

llvm::ArrayRef<const Function *> Type::callOperators() const {
  if (const Record *Own = value().Class)
    return Own->CallOperators;
  return {};
}

} // namespace gputidy::ir
