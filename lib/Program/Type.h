// Types as the interpreter needs them. The checks see only their layouts.

#ifndef GPUTIDY_PROGRAM_TYPE_H
#define GPUTIDY_PROGRAM_TYPE_H

#include "Api/Class.h"
#include "Model/DeviceEvents.h"

namespace gputidy::ir {

struct Function;
struct Record;
struct Container;

struct Type {
  enum Form : uint8_t {
    Void,
    Bool,
    Integer,
    /// An `enum class`, which does not count as a number.
    ScopedEnum,
    Real,
    Complex,
    Pointer,
    /// The type of `nullptr`.
    Null,
    Reference,
    Array,
    Struct,
    Procedure,
    Other,
  };

  Form Is = Other;
  /// Types that differ only in qualifiers share it. A reference is laid out as
  /// a pointer.
  const DataType *Layout = nullptr;
  /// What it points or refers to, or its element.
  const Type *Inner = nullptr;
  /// Of a struct that C or C++ defines.
  const Record *Class = nullptr;
  /// The elements of an array, if that is a constant.
  std::optional<int64_t> Count = {};
  /// The same for the types of one Layout, and for no others.
  int64_t Number = 0;
  /// Of an integer, in bits.
  uint32_t Width = 0;
  bool IsUnsigned = false;
  bool IsConst = false;
  bool IsVolatile = false;
  /// A reference that may take its object's contents away.
  bool IsRValue = false;
  /// An enumeration that starts with its success.
  bool IsStatus = false;
  bool NeedsDestructor = false;
  /// The side that a framework's array, policy or space has by the way its type
  /// is written. Nothing if it names none.
  std::optional<Space> Side = {};

  bool isInteger() const { return Is == Bool || Is == Integer; }
  bool isIntegerOrEnum() const { return isInteger() || Is == ScopedEnum; }
  bool isArithmetic() const {
    return isInteger() || Is == Real || Is == Complex;
  }
  bool isPointer() const { return Is == Pointer; }
  bool isPointerTo(Form Target) const {
    return isPointer() && Inner->Is == Target;
  }
  bool isReference() const { return Is == Reference; }
  /// Its values live in memory, and an expression yields their address.
  bool isAggregate() const { return Is == Array || Is == Struct; }
  bool isSameAs(const Type *Other) const {
    return Other && Layout == Other->Layout;
  }
  /// What a reference refers to, or this type.
  const Type &value() const { return isReference() ? *Inner : *this; }
  /// Set if it is, or refers to, a class in the table of Api/Class.h.
  const Container *container() const;
  /// What a pointer, an array or a container leads to; else null.
  const Type *element() const;
  /// Whether it is, or refers to, a class of that shape.
  bool is(api::Shape Wanted) const;
  /// The same for a framework's array or accessor.
  bool isFrameworkArray() const;
  bool isExecutionPolicy() const;
  /// The bodies that calling an object of this type may run.
  llvm::ArrayRef<const Function *> callOperators() const;
};

/// A base, a member, or a capture of a lambda.
struct Member {
  llvm::StringRef Name;
  /// Nothing for a virtual base.
  std::optional<int64_t> Offset;
  const Type *Is = nullptr;
  bool IsBase = false;
  Route::Means CapturedBy = Route::Member;
  Location CapturedAt = {};
  /// Makes a capture by reference copy its variable.
  std::optional<Edit> CaptureByCopy = {};
  /// That edit is safe only if the lambda runs where it is written.
  bool CopyMustRunAtOnce = false;
};

/// What the template arguments of a library's class mean.
struct Container {
  const api::Class *Row = nullptr;
  /// Null if the elements are not followed.
  const Type *Element = nullptr;
  /// Of the elements, as the allocator has it.
  Space Where = Space::Unknown;
  /// The user's functions that get and release the elements; may be null. For
  /// an owner, Release is the deleter's body or the `operator delete`.
  const Function *Allocate = nullptr;
  const Function *Release = nullptr;
  /// These are `operator new` and `operator delete`, not members of an
  /// allocator or a deleter.
  bool UsesOperators = false;
  /// Of an owner.
  const Type *Deleter = nullptr;
  bool OwnsArray = false;

  /// Of a framework's array whose type says so: its element, and its sizes,
  /// with -1 for those that the type leaves open.
  const Type *Item = nullptr;
  std::optional<std::vector<int64_t>> Extents = {};
  enum Order : uint8_t { BySide, RowMajor, ColumnMajor, Strided } Laid = BySide;
  /// The user's class by which a policy picks a functor's overload; may be
  /// null.
  const Type *Tag = nullptr;
};

struct Record {
  Location Loc;
  /// The bases first.
  std::vector<Member> Members;
  const Function *Destructor = nullptr;
  /// Those of a class that a container may have to construct.
  std::vector<const Function *> Constructors;
  /// For a class with virtual functions: its own, and the user's `operator
  /// delete` for it, which may be null.
  std::vector<const Function *> Virtuals;
  const Function *OperatorDelete = nullptr;
  std::vector<const Function *> CallOperators;
  std::optional<Container> AsContainer;
  bool IsLibrary = false;
  bool IsUnion = false;
  bool IsClosure = false;
  bool IsExecutionPolicy = false;
  bool IsCopiedAsBytes = false;
};

} // namespace gputidy::ir

#endif
