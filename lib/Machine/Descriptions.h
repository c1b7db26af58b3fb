// What the program's own names and types tell about an object.

#ifndef GPUTIDY_MACHINE_DESCRIPTIONS_H
#define GPUTIDY_MACHINE_DESCRIPTIONS_H

#include "Machine/Machine.h"

namespace gputidy {

/// Names an unknown or a block after the variable that it is stored in. IsLocal
/// says that the variable ends with the running function, and IsTyped that it
/// is no `void *`.
void nameValue(Machine &M, const Value &V, llvm::StringRef Name, bool IsTyped,
               bool IsLocal = false);

/// Notes that a block is held as a pointer to Element. Old is what the pointer
/// pointed to before; it may be null.
void noteView(Machine &M, const Value &Address, const DataType &Element,
              const DataType *Old = nullptr);

} // namespace gputidy

#endif
