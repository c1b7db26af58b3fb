// Destructors, and `delete`.

#ifndef GPUTIDY_FLOW_DESTRUCTION_H
#define GPUTIDY_FLOW_DESTRUCTION_H

#include "Flow/Invocation.h"

namespace gputidy::flow {

void destroy(Caller &By, Memory &Mem, const Value &Address, const Type &T,
             const Site &At);

/// A `delete`, in the source or by a smart pointer.
struct Deletion {
  Site At;
  /// Null if it is `void`.
  const Type *Of;
  /// The user's own; else null.
  const Function *Operator;
  bool IsArray;
  bool IsGlobal = false;
  /// Its operand as Text, and with its casts as Root; may be null.
  const Spelling *Written = nullptr;
};

void deleteObject(Caller &By, Memory &Mem, const Value &Address,
                  const Deletion &How);

/// The most derived class of an object that was seen being constructed, or
/// null.
const Type *dynamicType(Memory &Mem, const Value &Address);

/// Says that the object at To has the virtual functions of that at From.
void copyVtable(Machine &M, const Value &To, const Value &From);

} // namespace gputidy::flow

#endif
