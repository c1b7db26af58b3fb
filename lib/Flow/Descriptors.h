// Arrays that are allocated or pointed to, and so have a descriptor.

#ifndef GPUTIDY_FLOW_DESCRIPTORS_H
#define GPUTIDY_FLOW_DESCRIPTORS_H

#include "Flow/Interpreter.h"

namespace gputidy::flow {

/// A descriptor is an object of its own, on the side that is running.
Object &newDescriptor(Memory &Mem, const Variable &Of, Fresh Holds);
/// As is how the user has written a member's name; it may be null.
Reference readDescriptor(Memory &Mem, const Value &Descriptor,
                         const Variable &Of, const Spelling *As = nullptr);
void writeDescriptor(Memory &Mem, const Value &Descriptor, const Reference &To);
/// Accounts for the final procedures of a struct that goes away.
void finalize(Interpreter &I, const Object &Ending, const Variable &Of,
              const Site &At);
void deallocate(Interpreter &I, const Value &Descriptor, const Variable &Of,
                const Site &At);

void point(Interpreter &I, const Expr &Point);
Value allocateArray(Interpreter &I, const Expr &Allocate);
void reallocate(Interpreter &I, const Expr &Reallocate);

} // namespace gputidy::flow

#endif
