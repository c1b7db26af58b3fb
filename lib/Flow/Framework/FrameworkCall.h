// Calls of the functions in the tables of Api/Framework.h.

#ifndef GPUTIDY_FLOW_FRAMEWORK_FRAMEWORKCALL_H
#define GPUTIDY_FLOW_FRAMEWORK_FRAMEWORKCALL_H

#include "Api/Framework.h"
#include "Flow/Framework/Shapes.h"
#include "Flow/Invocation.h"

namespace gputidy::flow {

/// The object of a member call, or an argument.
struct Given {
  /// A number, a pointer, or the address of an object.
  Value Is;
  const Type *Of;
  /// May be null.
  const Spelling *Written;
  /// Among the arguments; nothing for the object.
  std::optional<size_t> Index;

  bool isNumber() const { return Of->Is == Type::Integer; }
  bool isDescribed() const {
    return Of->container() && Of->container()->Row->isOfFramework();
  }
  api::Meaning meaning() const { return api::meaningOf(Of->Layout->Name); }
};

class FrameworkCall {
public:
  explicit FrameworkCall(const Invocation &Call);

  bool has(api::Detail Wanted) const {
    return (Call.Target->Details & Wanted) == Wanted;
  }
  /// What the call yields, without a reference.
  const Type &result() const { return Call.Target->Result->value(); }
  bool hasArraySubject() const {
    return !Operands.empty() && Operands[0].Of->isFrameworkArray();
  }
  Description describe(const Given &Of) const;
  llvm::SmallVector<Description, 2> arrays() const;
  /// The integers among the operands.
  Axes numbers() const;
  /// The integers in a list, an array or a pair; nothing if it is none, or has
  /// an unknown length.
  std::optional<Axes> list(const Given &Of) const;
  /// What some operands say together. Integers count only if they are devices.
  Attributes attributes(llvm::ArrayRef<Given> Of,
                        bool NumbersAreDevices = false) const;
  /// Whether it is given a flag that may be set.
  bool mayHaveFlag() const;
  /// Makes that the call's result.
  Value yield(const Description &Result) const;

  const Invocation &Call;
  Memory &Mem = Call.Mem;
  Machine &M = Call.M;
  TermPool &Terms = Call.Terms;
  Descriptions &All = Descriptions::of(Mem);
  /// Without default arguments, and without an object under construction.
  llvm::SmallVector<Given, 4> Operands;
};

// Each of the functions that return an optional returns nothing if the call is
// not of the form that it knows.

// Blocks.cpp

enum class Made : uint8_t {
  Blank,
  Filled,
  /// It may also be another view of the elements that it was made from.
  PerhapsShared,
};

/// Gives the array a new block.
Object &allocate(const FrameworkCall &C, Description &Array, Made As);
/// Tells the machine what is known of the array's block, before code uses its
/// elements. Item may be null.
void expose(const FrameworkCall &C, const Description &Array, const Type *Item,
            const Spelling *As);
/// Counts the arrays that share the block of the one at Address.
void addOwners(Memory &Mem, const Value &Address, int64_t Change,
               const Site &At = {});
/// Says that the elements have got values, or may get some at any time.
void overwrite(Machine &M, const Description &Array);
/// Takes the block out of sight, as one that may be resized or shared.
void loseBlock(Machine &M, const Description &Array);

// Objects.cpp

/// Constructors, destructors and assignments.
std::optional<Value> callSpecialMember(const FrameworkCall &C);

// Questions.cpp

std::optional<Value> answer(const FrameworkCall &C);
std::optional<Value> describeOperands(const FrameworkCall &C);
std::optional<Value> compare(const FrameworkCall &C);

// Elements.cpp

std::optional<Value> takeData(const FrameworkCall &C);
std::optional<Value> takeAccessor(const FrameworkCall &C);
std::optional<Value> index(const FrameworkCall &C);
/// Records the use of an index along one axis.
void observeIndex(const FrameworkCall &C, const Description &Array, size_t Axis,
                  const Term *Index);

// Factories.cpp

std::optional<Value> make(const FrameworkCall &C);
std::optional<Value> wrap(const FrameworkCall &C);
std::optional<Value> convert(const FrameworkCall &C);
Description compact(const FrameworkCall &C, const Description &Array);
/// An array of a type that says its element, rank and side.
std::optional<Description> construct(const FrameworkCall &C, const Type &T);
std::optional<Value> resize(const FrameworkCall &C);

// Views.cpp

Description select(const FrameworkCall &C, Description Array, size_t Axis,
                   const Term *Index);
std::optional<Value> takeView(const FrameworkCall &C);

// Mirrors.cpp

std::optional<Value> makeMirror(const FrameworkCall &C);
std::optional<Value> deepCopy(const FrameworkCall &C);

// Work.cpp

/// Puts work on the current stream.
void queue(const FrameworkCall &C, llvm::ArrayRef<Description> Read,
           const Description *Written, bool Waits);
std::optional<Value> compute(const FrameworkCall &C);
std::optional<Value> modify(const FrameworkCall &C);
/// Accounts for a function that may do anything with its arrays.
void handOverArrays(const FrameworkCall &C);

// Streams.cpp

std::optional<Value> steerStreams(const FrameworkCall &C);
void enterGuard(const FrameworkCall &C);
void leaveGuard(const FrameworkCall &C, const Description &Saved);

// Launches.cpp

Description describePolicy(const FrameworkCall &C, const Type &T);
std::optional<Value> runPolicy(const FrameworkCall &C);
std::optional<Value> callTeam(const FrameworkCall &C);

} // namespace gputidy::flow

#endif
