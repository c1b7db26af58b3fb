// The library classes that own or point to memory, and what their members do.

#ifndef GPUTIDY_API_CLASS_H
#define GPUTIDY_API_CLASS_H

#include "Model/Space.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace gputidy::api {

enum class Shape : uint8_t {
  /// Owns elements in a row: a vector, and also a deque, a list or a queue.
  Sequence,
  /// Refers to contiguous elements: a span.
  View,
  /// Owns one block alone.
  UniqueOwner,
  /// Owns one block together with its copies.
  SharedOwner,
  /// An iterator or fancy pointer.
  Cursor,
  /// An iterator that leads to one entry of a map or a set.
  Entry,
  /// Allocates in a way that is not followed.
  Nodes,
  /// The same, but copies of it compare alike: a string.
  Text,
  /// The same, but it gives the value for a key: a map.
  Keyed,
  /// Holds a function, and runs it when it is called, or is joined.
  Callable,
  Thread,

  /// The classes of Framework.h. An array shares its elements with its copies,
  /// and an accessor only refers to them.
  Array,
  Accessor,
  /// Some of an array's attributes: any, or just one.
  Attributes,
  Device,
  ElementType,
  Stream,
  /// Sets the current device or stream for as long as it lives.
  Guard,
  /// The indices of a launch, and its teams.
  Policy,
  TeamPolicy,
  /// Indices that a team divides among its threads, and those of one thread.
  TeamRange,
  ThreadRange,
  /// A thread of a team.
  Team,
  /// A memory or execution space.
  Side,
};

struct Class {
  llvm::StringLiteral Name;
  Shape Is;
  /// Of the elements, with the default allocator.
  Space Where = Space::HostHeap;
  /// Its template argument is a pointer to the element, and not the element.
  bool WrapsPointer = false;
  /// Its constructor takes the value before the count.
  bool CountsLast = false;
  /// A queue or a stack: it adds only at its back, and `pop` takes this end.
  enum End : uint8_t { Neither, First, Last } Pops = Neither;

  bool hasElements() const { return Is < Shape::Nodes; }
  bool hasNodes() const { return Is >= Shape::Nodes && Is <= Shape::Keyed; }
  bool isOfFramework() const { return Is >= Shape::Array; }
  bool isArray() const { return Is == Shape::Array || Is == Shape::Accessor; }
  bool allocates() const { return Is == Shape::Sequence || hasNodes(); }
};

enum class Operation : uint8_t {
  Begin,
  End,
  Size,
  Empty,
  Index,
  Front,
  Back,
  Find,
  Has,
  Resize,
  Append,
  Insert,
  RemoveFirst,
  RemoveLast,
  Pop,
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
  /// Runs the function that it holds.
  Run,
};

const Class *findClass(llvm::StringRef QualifiedName);
/// Members of all the classes, and the functions beside them, by plain name.
std::optional<Operation> findOperation(llvm::StringRef Name);

/// Where a library's allocator class puts a vector's elements.
Space spaceOfAllocator(llvm::StringRef QualifiedName);
/// Whether the class calls `operator new`, or `delete`, and nothing else.
bool isDefaultAllocator(llvm::StringRef QualifiedName);
bool isDefaultDeleter(llvm::StringRef QualifiedName);
/// Whether a thread gets the object that an argument of this type refers to.
bool wrapsReference(llvm::StringRef TypeName);

/// The class that tells a function's library that a pointer is the device's;
/// empty if it has none.
llvm::StringRef devicePointerFor(llvm::StringRef Function);

/// Whether an algorithm gives its functor the elements at one position of its
/// ranges.
bool isElementwise(llvm::StringRef Algorithm);

/// The algorithms that are followed on the host, over a few pointers or
/// structs.
enum class Algorithm : uint8_t { Copy, Transform, Generate, FindIf };
std::optional<Algorithm> findAlgorithm(llvm::StringRef Function);

/// Whether a member of that name may destroy what the object holds.
bool dropsElements(llvm::StringRef Member);

/// Whether a Thrust algorithm may read on one side and write on the other.
bool copiesAcrossSides(llvm::StringRef Algorithm);

} // namespace gputidy::api

#endif
