// Vectors, spans, smart pointers and iterators, by the table in Api/Class.h.
//
// Whatever its real layout, such an object is taken to hold a pointer to its
// elements first, and then their number or its deleter.

#ifndef GPUTIDY_FLOW_LIBRARY_CONTAINERS_H
#define GPUTIDY_FLOW_LIBRARY_CONTAINERS_H

#include "Flow/Invocation.h"

namespace gputidy::flow {

/// An object of one of the classes.
struct Handle {
  Memory &Mem;
  Value Address;
  const Type &Is;
  /// What a read of the object is charged to; may be null.
  const Spelling *Use = nullptr;
  const Container &Class = *Is.container();

  const Type &element() const { return *Class.Element; }
  Value pointer() const { return Mem.read(Address, Mem.AddressLayout, Use); }
  void setPointer(const Value &V) const {
    Mem.write(Address, Mem.AddressLayout, {V.T});
  }
  /// The address of the count or the deleter.
  Value second() const {
    return Mem.offset(Address, static_cast<int64_t>(Mem.AddressLayout.Size));
  }
  /// The address of an element.
  Value at(const Term *Index) const {
    return Mem.offset(pointer(), Index, element());
  }
  Handle sibling(const Value &Other) const { return {Mem, Other, Is}; }
  /// Names a block after the variable that this object is, if it is one.
  void lendName(const Value &Block) const;
};

/// Returns an address as a pointer, a reference or an iterator.
Value yieldPointer(const Invocation &Call, const Value &V);

/// Runs a member of one of the classes, or a function on them, if it is known.
std::optional<Value> callContainer(const Invocation &Call);

/// Runs the one constructor of T that takes the call's arguments as they are.
/// False if there is no such constructor.
bool emplace(const Invocation &Call, const Type &T, const Value &Slot);

// Sequences.cpp
/// Gives the elements of a vector of unknown origin the space of its allocator.
void identifyElements(const Handle &Self, const Invocation &Call);
std::optional<Value> callSequence(const Handle &Self, const Invocation &Call);

// Callables.cpp

/// Copies the function or lambda that is given as an argument. Null if it is
/// not followed; else its key in Memory::Callables.
const Term *keepCallable(const Invocation &Call, size_t Index);
/// Runs such a function. Each argument has the type that the caller has for it.
Value runCallable(const Invocation &Call, const Term *Kept,
                  llvm::ArrayRef<std::pair<Value, const Type *>> Arguments);
/// The key of the function that an object holds; null if it is not followed.
const Term *heldBy(const Handle &Self);
/// Makes an object of what the call is given. False if that is not followed.
bool holdFunction(const Handle &Self, const Invocation &Call);
std::optional<Value> callFunctionObject(const Handle &Self,
                                        const Invocation &Call);

// Threads.cpp

/// As holdFunction.
bool holdThread(const Handle &Self, const Invocation &Call);
std::optional<Value> callThread(const Handle &Self, const Invocation &Call);

// HostAlgorithms.cpp
std::optional<Value> callHostAlgorithm(const Invocation &Call);

// Strings.cpp

/// Stands for the characters of an argument; null if it is no string.
const Term *charactersOf(const Invocation &Call, size_t Index);
/// The same for a string object, or for the characters at an address.
const Term *charactersOf(Memory &Mem, const Value &Address, const Type &Is);
/// Gives the same answer for the same characters, so that code which tests a
/// mode twice takes the same branch. Nothing if they are not two strings.
std::optional<Value> compareStrings(const Invocation &Call);
std::optional<Value> callString(const Handle &Self, const Invocation &Call);

// Maps.cpp

/// Moves an iterator to the map's next entry.
void advanceEntry(const Handle &Iterator);
std::optional<Value> callMap(const Handle &Self, const Invocation &Call);

// Owners.cpp
std::optional<Value> makeShared(const Invocation &Call);
std::optional<Value> callOwner(const Handle &Self, const Invocation &Call);

} // namespace gputidy::flow

#endif
