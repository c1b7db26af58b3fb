// Vectors, spans, smart pointers and iterators, by the table in Api/Class.h.
//
// Whatever its real layout, such an object is taken to hold a pointer to its
// elements first, and then their number or its deleter.

#ifndef GPUTIDY_FLOW_CONTAINERS_H
#define GPUTIDY_FLOW_CONTAINERS_H

#include "Flow/Interpreter.h"

namespace gputidy {

/// What a pointer, a container or an iterator leads to; null for other types.
clang::QualType elementOf(clang::QualType T);

/// The type of an argument as the caller has it, before any conversion to a
/// base class.
clang::QualType argumentType(const Invocation &Call, size_t Index);

/// Where an argument leads, if it is a pointer, an array or one of the classes.
std::optional<Value> pointerArgument(Interpreter &I, const Invocation &Call,
                                     size_t Index);

/// A number or pointer that may be passed by reference.
Value scalarArgument(Interpreter &I, const Invocation &Call, size_t Index);

/// Null if the template has no such type argument.
clang::QualType templateArgument(clang::QualType T, unsigned Index);

/// An object of one of the classes.
struct Handle {
  Interpreter &I;
  Value Address;
  clang::QualType Type;
  const api::Class &Row;
  /// What a read of the object is charged to; may be null.
  const clang::Expr *Use = nullptr;

  clang::QualType element() const { return elementOf(Type); }
  Value pointer() const;
  void setPointer(const Value &V) const;
  /// The address of the count or the deleter.
  Value second() const;
  /// The address of an element.
  Value at(const Term *Index) const;
  Handle sibling(const Value &Other) const { return {I, Other, Type, Row}; }
};

/// Returns an address as a pointer, a reference or an iterator.
Value yieldPointer(Interpreter &I, const Invocation &Call, const Value &V);

/// Runs a member of one of the classes, or a function on them, if it is known.
std::optional<Value> callContainer(Interpreter &I, const Invocation &Call);

} // namespace gputidy

#endif
