// The library classes that own or point to memory, and what their members do.

#ifndef GPUTIDY_API_CLASS_H
#define GPUTIDY_API_CLASS_H

#include "Model/Space.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace gputidy::api {

enum class Shape : uint8_t {
  /// Owns contiguous elements: a vector.
  Sequence,
  /// Refers to contiguous elements: a span.
  View,
  /// Owns one block alone.
  UniqueOwner,
  /// Owns one block together with its copies.
  SharedOwner,
  /// An iterator or fancy pointer.
  Cursor,
  /// Allocates in a way that is not followed.
  Nodes,
};

struct Class {
  llvm::StringLiteral Name;
  Shape Is;
  /// Of the elements, with the default allocator.
  Space Where = Space::HostHeap;

  bool allocates() const { return Is == Shape::Sequence || Is == Shape::Nodes; }
};

enum class Operation : uint8_t {
  Begin,
  End,
  Size,
  Empty,
  Index,
  Front,
  Back,
  Resize,
  Append,
  RemoveLast,
  Clear,
  /// Leaves the elements where they are, or moves them to a like place.
  Reshape,
  Assign,
  Swap,
  Reset,
  Disown,
  Deleter,
  IsSet,
  Increment,
  Decrement,
  Advance,
  Retreat,
  Plus,
  Minus,
  /// These make an owner, or convert a pointer.
  Make,
  Wrap,
};

const Class *findClass(llvm::StringRef QualifiedName);
/// Members of all the classes, and the functions beside them, by plain name.
std::optional<Operation> findOperation(llvm::StringRef Name);

/// Whether a member of that name may destroy what the object holds.
bool dropsElements(llvm::StringRef Member);

/// Whether a Thrust algorithm may read on one side and write on the other.
bool copiesAcrossSides(llvm::StringRef Algorithm);

} // namespace gputidy::api

#endif
