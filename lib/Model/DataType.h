// What the checks need to know of a type, whatever the language.

#ifndef GPUTIDY_MODEL_DATATYPE_H
#define GPUTIDY_MODEL_DATATYPE_H

#include "Model/Site.h"
#include <vector>

namespace gputidy {

struct Object;

struct DataType;

struct Field {
  std::string Name;
  uint64_t Offset;
  const DataType *Type;
};

/// Types that differ only in qualifiers or aliases are the same DataType.
struct DataType {
  enum Category : uint8_t {
    /// void, the character types and std::byte.
    Bytes,
    Integer,
    Real,
    Pointer,
    Array,
    Record,
    /// Incomplete, or of no fixed size.
    Other,
  };

  Category Kind = Other;
  std::string Name;
  /// In bytes; zero if unknown.
  uint64_t Size = 0;
  /// The pointee, or the element of an array.
  const DataType *Inner = nullptr;
  /// Bases and members, by offset.
  std::vector<Field> Fields;
  /// A float4, a complex number or the like: made to be viewed as its scalars.
  bool IsVector = false;
  /// A vector or a smart pointer: its own bytes are not its elements.
  bool IsHandle = false;
  /// Name may not be what the program calls it: it is an enumeration, or has
  /// an alias that another build may define otherwise.
  mutable bool HasOtherName = false;

  bool isPointer() const { return Kind == Pointer; }
  bool isScalar() const { return Kind <= Pointer; }
  /// A scalar, or a complex number or the like.
  bool isOneValue() const { return isScalar() || IsVector; }
  /// The element of a possibly nested array, or this type.
  const DataType *element() const {
    return Kind == Array ? Inner->element() : this;
  }
  /// The member that holds the byte at Offset, or null.
  const Field *fieldAt(uint64_t Offset) const;
  /// The bytes from Offset to the end of the scalar or array member there.
  uint64_t runFrom(uint64_t Offset) const;
  /// Whether Part is this type, or a member of it at any depth.
  bool contains(const DataType *Part) const;
  /// The one scalar type that this is made of, or null.
  const DataType *uniformScalar() const;
};

/// A `sizeof` in the source.
struct SizeOf {
  Site At;
  const DataType *Of;
  /// Makes it measure the pointee of Of, or a pointer to Of; empty if the
  /// source does not allow that.
  std::optional<Edit> ToPointee = {};
  std::optional<Edit> ToPointer = {};
  /// Its operand with the parentheses, as in an Edit; invalid inside a macro's
  /// body.
  Span Operand = {};
  /// The operand is an expression, not a type.
  bool OfExpression = false;
  bool InTemplate = false;
};

/// A step of a computation whose result is held in 32 bits.
struct Wraparound {
  enum Step : uint8_t {
    Arithmetic,
    /// From 64 bits.
    Narrowing,
    /// A product that is made in 32 bits, and then converted to 64.
    Widening,
  };

  Step By;
  Site At;
  /// The result as it would be with enough bits.
  const Term *Exact;
  /// The largest number that its type holds.
  int64_t Limit;
  /// The value that carries this is no longer Exact.
  bool HasWrapped = false;
};

/// How a number was scaled from elements to bytes.
struct Scale {
  /// The one `sizeof` that is a factor of the number; null if it is a sum over
  /// several types, or was rounded.
  const SizeOf *By = nullptr;
  /// It was multiplied by something.
  bool Counted = false;
  /// It has been divided since, so it may count elements again.
  bool Divided = false;
  /// It was multiplied by the size of one type twice.
  bool Twice = false;
  /// The pitched block whose rows are this far apart; else null.
  const Object *PitchOf = nullptr;
  /// Where it was held in 32 bits that it may not fit in; else invalid.
  Location Narrowed = {};
};

} // namespace gputidy

#endif
