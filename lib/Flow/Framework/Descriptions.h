// What the objects of a framework's classes stand for.
//
// Whatever its real layout, such an object is taken to hold a key at its start,
// and a table has the description for each key. An array's key is added to the
// address of its elements, so that all code that follows pointers sees those.

#ifndef GPUTIDY_FLOW_FRAMEWORK_DESCRIPTIONS_H
#define GPUTIDY_FLOW_FRAMEWORK_DESCRIPTIONS_H

#include "Flow/Memory.h"

namespace gputidy::flow {

using Axes = llvm::SmallVector<const Term *, 4>;

/// Each is null where nothing is said of it.
struct Attributes {
  const Term *OnGpu = nullptr;
  const Term *Device = nullptr;
  /// The framework's number for the type of the elements.
  const Term *ElementType = nullptr;
  const Term *IsPinned = nullptr;
  const Term *Stream = nullptr;

  /// Takes what Other says.
  void overlay(const Attributes &Other);
};

struct Description : Attributes {
  /// The first element of an array; else null.
  const Term *Data = nullptr;
  /// In bytes; null if it follows from ElementType.
  const Term *ItemSize = nullptr;
  /// Where the type of an array or a policy puts it.
  Space Where = Space::Unknown;
  /// The indices of a policy are those from Lower up to Sizes. Strides count
  /// elements.
  Axes Lower = {};
  std::optional<Axes> Sizes = {};
  std::optional<Axes> Strides = {};
  /// Where those are unknown, these stand for them.
  const Term *Shape = nullptr;
  const Term *Layout = nullptr;
  const Term *IsContiguous = nullptr;
  /// It has all the elements of its block.
  bool IsWhole = false;
  /// Where it was made; may be invalid.
  Site At = {};
};

/// The block that holds the elements of some arrays.
struct Storage {
  Description Whole;
  /// Holds the number of the arrays; null if there may be others.
  Object *Owners = nullptr;
  bool IsFromCaller = false;
};

class Descriptions {
public:
  explicit Descriptions(Memory &Mem) : Mem(Mem), Terms(Mem.Terms) {}
  static Descriptions &of(Memory &Mem);

  /// Use makes the read an event.
  Description read(const Value &Address, const Type &T,
                   const Spelling *Use = nullptr);
  void write(const Value &Address, const Description &New);
  /// The same in all respects as what is unknown of Key.
  Description unknown(const Term *Key);
  /// Makes the sizes unknown for all copies of an array.
  void forgetShape(const Value &Address);

  llvm::DenseMap<const Object *, Storage> Blocks;
  /// The arrays whose sizes are at these addresses.
  llvm::DenseMap<const Term *, Description> Lists;

private:
  Description find(const Term *Key, const Type &T);
  Description unknownArray(const Term *Key, const Type &T);
  Description merge(const Term *Gate, Description A, const Description &B);

  Memory &Mem;
  TermPool &Terms;
  llvm::DenseMap<const Term *, Description> All;
};

} // namespace gputidy::flow

#endif
