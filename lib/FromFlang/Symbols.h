// A Tree's types, variables and procedures as the Program's.
//
// Each kind of node is lowered by a function in a file of its own.

#ifndef GPUTIDY_FROMFLANG_SYMBOLS_H
#define GPUTIDY_FROMFLANG_SYMBOLS_H

#include "FromFlang/Outline.h"
#include "Program/Builder.h"
#include "llvm/ADT/DenseSet.h"

namespace gputidy::fortran {

class Symbols {
public:
  Symbols(const Tree &Source, const Settings &Options, ir::Program &Into);

  const ir::Type &type(const DataType &Of);
  const ir::Variable &variable(const Variable &Named);
  ir::Function &function(const Procedure &Callee);
  /// The variables of its host that an internal procedure names and may change.
  llvm::ArrayRef<const Expr *> hostVariablesOf(const Procedure &Callee);
  /// The same Number for the same text.
  int64_t numberOf(llvm::StringRef Text);
  llvm::StringRef text(llvm::StringRef Text) { return Make.Into.text(Text); }

  ir::Builder Make;
  Outline Code;
  llvm::DenseMap<const ir::Function *, const Procedure *> Sources;
  llvm::DenseMap<const Stmt *, const ir::GpuSite *> Sites;
  /// The procedure that is being lowered.
  const Procedure *Running = nullptr;
  /// The names that `associate` gives.
  llvm::DenseSet<const Variable *> Associated;
  /// The counters of the `do` loops around the code that is being lowered.
  llvm::SmallVector<const Variable *> Counters;
  /// The code of the innermost directive that says how its loop runs.
  llvm::ArrayRef<Stmt> Scheduled;
  unsigned Depth = 0;

private:
  const ir::Type &arrayOf(const ir::Type &Element);
  void describeStatic(const Variable &Named, ir::Variable &Into);

  llvm::DenseMap<const DataType *, const ir::Type *> Types;
  llvm::DenseMap<const Variable *, const ir::Variable *> Variables;
  llvm::DenseMap<const Procedure *, ir::Function *> Functions;
  llvm::DenseMap<const Procedure *, std::vector<const Expr *>> HostVariables;
  llvm::StringMap<int64_t> Numbers;
  /// The saved variables that keep their initial values, and the locals that
  /// outlast their procedure.
  llvm::DenseSet<const Variable *> Unchanged;
  llvm::DenseSet<const Variable *> Kept;
};

/// Whether the storage of a variable is followed.
inline bool isFollowed(const Variable &Named) {
  return Named.Is != Variable::Opaque &&
         (!Named.IsValue || (Named.Type->isScalar() && Named.Shape.empty()));
}

// Designators.cpp

/// The address and the shape; Nowhere for what is no designator.
ir::Expr &lowerPlace(Symbols &S, const Expr &E);
/// Nowhere if it has none in sight.
ir::Expr &lowerDescriptor(Symbols &S, const Expr &E);
bool hasDescriptor(const Expr &E);
ir::Expr &nowhere(Symbols &S, const DataType &Element, unsigned Rank);
/// Accounts for code out of sight that may write it, or also map it.
ir::Expr &forget(Symbols &S, const Expr &E, bool LosesSight = false);
ir::Spelling &spellingOf(Symbols &S, const Expr &E);
/// The user's own store to Target, whose place is Address.
ir::Expr &store(Symbols &S, const Expr &Target, const ir::Expr &Address,
                const ir::Expr &Value);
/// Whether the compiler knows that it may be in device memory.
bool mayBeOnDevice(Symbols &S, const Expr &E);
/// Makes a hidden variable stand for an array. Returns that, and its name.
std::pair<const ir::Expr *, const ir::Expr *> bindOnce(Symbols &S,
                                                       const ir::Expr &Value);

// Expressions.cpp

/// Of an array, one element.
ir::Expr &lower(Symbols &S, const Expr &E);
/// Of null, null.
const ir::Expr *lower(Symbols &S, const Expr *E);
const ir::Expr &lowerAs(Symbols &S, const Expr &E, const DataType &Wanted);

// Intrinsics.cpp
ir::Expr &lowerIntrinsic(Symbols &S, const Expr &Call);

// Calls.cpp

ir::Expr &lowerCall(Symbols &S, const Expr &Call, bool IsDiscarded = false);
ir::Expr &lowerLaunch(Symbols &S, const Stmt &Launch);
ir::CallSite startCall(Symbols &S, const Expr &Call,
                       const ir::Function &Callee);
ir::Expr &makeCall(Symbols &S, ir::CallSite Call);

// RuntimeCalls.cpp
/// Null if the call has a form that is not followed.
ir::Expr *lowerRuntimeCall(Symbols &S, const Expr &Call, bool IsDiscarded);

// Assignments.cpp

ir::Expr &lowerAssignment(Symbols &S, const Expr &Target, const Expr &Source);
ir::Expr &lowerPointing(Symbols &S, const Expr &Pointer, const Expr *Target,
                        llvm::ArrayRef<const Expr *> Bounds = {});
/// Bounds is as in an ir::Variable.
ir::Expr &allocate(Symbols &S, const Expr &Target,
                   llvm::ArrayRef<const ir::Expr *> Bounds, Location Loc);
ir::Expr &deallocate(Symbols &S, const Expr &Target, Location Loc);

// Statements.cpp

/// With Associates, the `do` loops among the statements take a schedule.
ir::Block lower(Symbols &S, llvm::ArrayRef<Stmt> Code, bool Associates = false);
ir::Definition lowerDefinition(Symbols &S, const Procedure &Of);

// Directives.cpp

ir::Stmt lowerDirective(Symbols &S, const Stmt &Directive);
/// A `do concurrent` as device code.
ir::Stmt lowerConcurrent(Symbols &S, const Stmt &Loop);

} // namespace gputidy::fortran

#endif
