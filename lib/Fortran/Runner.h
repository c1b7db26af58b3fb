// Runs Fortran on the machine, from one entry point.

#ifndef GPUTIDY_FORTRAN_RUNNER_H
#define GPUTIDY_FORTRAN_RUNNER_H

#include "Fortran/Outline.h"
#include "Machine/AccDirective.h"
#include "Machine/Iteration.h"
#include "llvm/ADT/DenseSet.h"

namespace gputidy::fortran {

/// What all entry points of a file share.
struct Unit {
  const Settings &Options;
  Trace &Out;
  Outline Code = {};
  /// The procedures and statements that an earlier entry point has run.
  llvm::DenseSet<const void *> Reached = {};
  /// The procedures that device code calls, and a limit has kept it out of.
  llvm::SetVector<const Procedure *> LeftOnDevice = {};
  /// Those with GPU code that no run has reached, because of a limit.
  llvm::DenseMap<const Procedure *, const Cause *> CutShort{0};
  llvm::DenseMap<const Procedure *, const Cause *> OutOfSight{0};
  /// The saved variables that keep their initial values.
  llvm::DenseSet<const Variable *> Unchanged = {};
  unsigned EntryPoints = 0;
  const DataType *Index =
      Out.keep(DataType{DataType::Integer, "integer(8)", 8});
  const DataType *Address =
      Out.keep(DataType{DataType::Pointer, "address", 8, Index});
};

struct Axis {
  const Term *Lower;
  const Term *Extent;
  /// In bytes.
  const Term *Stride;
};

/// A scalar, an array or a section of one.
struct Reference {
  /// Of the first element. It is no address if the storage is not followed.
  const Term *Address = nullptr;
  const DataType *Type = nullptr;
  llvm::SmallVector<Axis, 2> Shape = {};
};

/// What a name stands for.
struct Binding {
  Reference Data;
  /// If set, Data is read from there: the address, and then the axes.
  const Term *Descriptor = nullptr;
  /// Of an optional argument; null if it is present.
  const Term *IsPresent = nullptr;
};

struct Frame {
  const Procedure *Running = nullptr;
  Frame *Caller = nullptr;
  llvm::DenseMap<const Variable *, Binding> Names{0};
  /// The paths that have left for a label.
  std::vector<std::pair<int64_t, State>> Jumps = {};
  /// The enclosing OpenACC constructs.
  llvm::SmallVector<const Stmt *> Constructs = {};
  AccLoops Loops = AccLoops::Parallel;
  /// The variables of the enclosing `do` loops.
  llvm::SmallVector<const Variable *> Counters = {};
  /// What a function has returned.
  Value Result = {};
};

class Runner : public Execution {
public:
  Runner(Unit &U, bool IsMain)
      : Execution(U.Out, U.Options, ++U.EntryPoints), U(U), IsMain(IsMain) {}

  Site site(SourceLocation Loc) const { return {Loc, {}, M.Stack}; }
  Site site(const Expr &E) const {
    return {E.Range.getBegin(), E.Range, M.Stack};
  }
  Value unknown(const DataType *Type = nullptr);

  // References.cpp

  Reference locate(const Expr &Designator);
  /// Null if it has none in sight.
  const Term *descriptorOf(const Expr &Designator);
  Reference readDescriptor(const Term *Descriptor, const Variable &Of);
  void writeDescriptor(const Term *Descriptor, const Reference &To);
  /// Contiguous, with the bounds as they are now.
  Reference layOut(const Term *Address, const DataType &Type,
                   llvm::ArrayRef<Bounds> Shape);
  /// Storage that is not followed.
  Reference nowhere(const DataType &Type, unsigned Rank);
  const Term *elementCount(const Reference &Of);
  /// Null if it is not known to be contiguous.
  const Term *bytesOf(const Reference &Of);

  // Accesses.cpp

  /// Runs Body once for a symbolic element. Arrays of this rank that it reads
  /// and writes are at the same element.
  void forEachElement(const Reference &Of, SourceLocation Loc,
                      llvm::function_ref<void()> Body);
  Value read(const Reference &From, const Expr *Written);
  void write(const Reference &To, const Value &V, const Expr *Written);
  /// Accounts for code out of sight that may write it, or also map it.
  void forget(const Reference &Changed);
  void loseSight(const Reference &Of);
  /// Waits as CUDA Fortran does when the host's code names device data.
  void waitForDefaultStream();

  // Variables.cpp

  Binding bindingOf(const Variable &Named);
  /// Storage of the side that is running, shaped as Like.
  Reference newLocal(Reference Like, llvm::StringRef Name, SourceLocation Loc);
  Binding unknownVariable(const Variable &Named);
  void declare(const Variable &Local);
  void end(const Variable &Local, SourceLocation Loc);

  // Allocations.cpp

  void allocateArray(const Expr &Target, Reference Shaped, const Site &At,
                     const Expr *Status);
  void deallocate(const Term *Descriptor, const Variable &Of, const Site &At);

  // Expressions.cpp

  /// Of an array, one element.
  Value evaluate(const Expr &E);
  /// Of null, nothing.
  std::optional<Value> evaluate(const Expr *E);
  const Term *condition(const Expr *E);
  Value convert(Value V, const DataType &From, const DataType &To);

  // Statements.cpp

  void execute(llvm::ArrayRef<Stmt> Code);
  void land(int64_t Label);

  // Calls.cpp

  Value call(const Expr &Call);
  /// With no Call, the arguments are unknown.
  Value enter(const Procedure &Callee, const Expr *Call);
  Value enter(const Procedure &Callee, llvm::ArrayRef<Binding> Arguments,
              SourceLocation From);
  llvm::SmallVector<Binding> evaluateArguments(const Expr &Call);
  /// What keeps the body from being followed here; null if nothing does.
  const Cause *obstacleTo(const Procedure &Callee);
  Value callUnknown(const Expr &Call);

  Unit &U;
  const bool IsMain;
  Frame *Top = nullptr;
  /// The counters of the array expression that is being evaluated.
  llvm::SmallVector<const Term *, 2> Counters;
  /// Reads are no events, since they may be made on either side.
  bool IsOnEitherSide = false;
  /// The program chooses which stream its work goes to by default.
  bool SetsDefaultStream = false;

private:
  Binding staticBinding(const Variable &Named);
  void run(const Stmt &S);
  Value runUnknown(const Expr &Call);

  llvm::DenseMap<const Variable *, Binding> Statics;
};

// Places.cpp
/// Adds the GPU code to the trace, once all entry points have run.
void listPlaces(const Program &Source, Unit &U);
// Intrinsics.cpp
Value callIntrinsic(Runner &R, const Expr &Call);
// LibraryCalls.cpp
Value callLibrary(Runner &R, const Expr &Call);
// Assignments.cpp
void assign(Runner &R, const Expr &Target, const Expr &Source);
void point(Runner &R, const Expr &Pointer, const Expr *Target);
// Loops.cpp
void runLoop(Runner &R, const Stmt &Loop, const Schedule &As = {});
// Kernels.cpp
void launchKernel(Runner &R, const Stmt &Launch);
void runCufKernel(Runner &R, const Stmt &Kernel);
/// threadIdx%x and the like; no term if it is none of them.
Value readGridVariable(Runner &R, const Expr &Component);
// OpenAcc.cpp
void runDirective(Runner &R, const Stmt &Directive);
// Regions.cpp
void runCompute(Runner &R, const Stmt &Construct, PresentTable &Table);
void runAccLoop(Runner &R, const Stmt &Construct);
/// Device code has its own copies of the host's scalars. Run is given what
/// makes them, to call once it is on the device. Those that Code changes are
/// unknown afterwards.
void withOwnScalars(Runner &R, llvm::ArrayRef<Stmt> Code,
                    llvm::function_ref<void(llvm::function_ref<void()>)> Run);
Section sectionOf(Runner &R, const Expr &Item);

} // namespace gputidy::fortran

#endif
