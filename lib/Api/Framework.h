// Frameworks whose arrays know their side, sizes and strides, such as PyTorch
// and Kokkos. Each is a table of classes and a table of functions.

#ifndef GPUTIDY_API_FRAMEWORK_H
#define GPUTIDY_API_FRAMEWORK_H

#include "Api/Class.h"
#include "Api/Function.h"

namespace gputidy::api {

/// The subject of a call is the object of a member call, or else its first
/// argument.
enum class Action : uint8_t {
  /// The function is no framework's.
  Foreign,
  /// No row names it. It may change the arrays that it is given.
  Unlisted,
  Nothing,

  /// Questions about the subject. Size and Stride take an axis.
  Rank,
  Size,
  Stride,
  Sizes,
  Strides,
  Count,
  Bytes,
  ItemSize,
  IsOnGpu,
  IsOnHost,
  IsPinned,
  IsContiguous,
  DeviceNumber,
  StreamHandle,
  /// Yields the attributes of all its arguments, or the one that the type of
  /// its result can hold.
  Describe,
  /// The same, and its flag says whether host memory is to be page-locked.
  Pin,

  /// The address of the first element, and an accessor for all.
  Data,
  Access,
  /// An element, or the array at one index of the first axis.
  Index,

  /// A new array, with the sizes in its list or those of the subject.
  Make,
  MakeLike,
  /// An array over memory that the caller owns.
  Wrap,
  /// The subject with other attributes, or with no gaps. It is copied if that
  /// needs a copy.
  Convert,
  Compact,
  /// An array like the subject, on the host or in the space that it is given.
  Mirror,

  /// Other views of the subject's elements. Of a Part, the shape is unknown.
  Same,
  Reshape,
  Transpose,
  Permute,
  Select,
  Narrow,
  AddAxis,
  Subview,
  Part,

  /// Work on the current stream. It yields a new array, or changes its subject.
  Compute,
  Modify,
  /// May give its subject other elements.
  Resize,
  /// Copies its last argument to the array before it, and waits.
  DeepCopy,

  CurrentStream,
  DefaultStream,
  NewStream,
  /// Makes its argument the current device or stream.
  Switch,
  /// For its subject, if that is a stream; else for all.
  Wait,

  /// Takes a count or a policy, then a functor, then where its results go.
  Launch,
  /// A policy inside a launch.
  Nest,
  /// Questions and calls of a team's member.
  TeamRank,
  TeamSize,
  TeamBarrier,
  Scratch,
};

enum Detail : uint8_t {
  /// The new array's elements have no values.
  Blank = 1,
  /// It always makes a new array.
  Copies = 2,
  /// It gives the new array the subject's values.
  Fills = 4,
  /// The result is on the GPU, on the host, or page-locked.
  OntoGpu = 8,
  OntoHost = 16,
  OntoPinned = OntoGpu | OntoHost,
  /// The host waits for the work.
  Waits = 32,
  /// The result has the subject's sizes.
  KeepsShape = 64,
  /// Of a team: it asks about the league.
  OfLeague = 128,
};

struct FrameworkFunction {
  /// Without namespace or class, and parted by spaces.
  llvm::StringLiteral Names;
  Action Does;
  uint8_t Details = 0;
};

/// What a value of a framework's small type means as an argument.
enum class Meaning : uint8_t {
  Unknown,
  Ignored,
  ElementType,
  /// Zero is the host, and one the GPU.
  DeviceKind,
  /// A new array is to have no values.
  NoValues,
  /// All of an axis, and its first and last index.
  WholeAxis,
  Range,
  /// It may hold a value.
  Optional,
  /// The first index is the one that changes fastest, or none is.
  ColumnMajor,
  Strided,
};

struct Framework {
  /// Its outermost namespaces, parted by spaces.
  llvm::StringLiteral Namespaces;
  llvm::ArrayRef<Class> Classes;
  llvm::ArrayRef<FrameworkFunction> Functions;
  /// Its atomics, and the small functions whose bodies are followed.
  llvm::ArrayRef<Function> Plain;
  /// A type whose name holds the text has that meaning. The first row counts.
  llvm::ArrayRef<std::pair<llvm::StringLiteral, Meaning>> Types;
  /// The row for a function that the table lacks, by its qualified name.
  FrameworkFunction (*Otherwise)(llvm::StringRef Name);
};

extern const Framework Torch;
extern const Framework Kokkos;

/// Null unless a qualified name is in the namespace of one.
const Framework *frameworkOf(llvm::StringRef Name);
const Class *findFrameworkClass(llvm::StringRef Name);
const Function *findPlainFunction(llvm::StringRef Name);
FrameworkFunction findFrameworkFunction(llvm::StringRef Name);
Meaning meaningOf(llvm::StringRef Type);

/// Whether calling it makes the caller GPU code.
bool usesGpu(Action Does);
/// The bytes of an element type, by its number; zero if unknown.
int64_t sizeOfElementType(int64_t Number);

/// What a library's alias says of an array's or a launch's side.
struct Alias {
  enum Kind : uint8_t {
    Unknown,
    /// It is Where.
    Fixed,
    /// The default execution space.
    Default,
    /// It is the side of the type that it is a member of.
    OfOwner,
    /// The same, but only where code runs.
    RunsAsOwner,
  } Is = Unknown;
  Space Where = Space::Unknown;
};
Alias findAlias(llvm::StringRef Name);
/// The members by which a functor names where it runs.
llvm::ArrayRef<llvm::StringLiteral> spaceMembers();
/// The namespace and the name of the alias for the default execution space.
std::pair<llvm::StringRef, llvm::StringRef> defaultSpaceAlias();
/// The starts of the words by which code asks which back end it is built for,
/// and on which side it runs.
llvm::ArrayRef<llvm::StringLiteral> backEndTests();
llvm::ArrayRef<llvm::StringLiteral> sideTests();

} // namespace gputidy::api

#endif
