// What one function's own code names: its callees, and the globals and members
// that it reads and writes.

#ifndef GPUTIDY_PROGRAM_USES_H
#define GPUTIDY_PROGRAM_USES_H

#include "Program/Declarations.h"
#include "llvm/ADT/SetVector.h"

namespace gputidy::ir {

/// The member or global that an expression is the address of; else null.
const Variable *holderAt(const Expr &Address);

/// The type of the pointers in an array, a vector or a table; else null.
const Type *entryOf(const Type &Table);
const Expr &withoutConversions(const Expr &E);
/// Whether two addresses are written alike, with only names and members.
bool isSamePlace(const Expr &A, const Expr &B);
/// Whether E is computed from what a place holds, whatever it chooses.
bool needs(const Expr &E, const Expr &Place);

struct Uses {
  explicit Uses(const Definition &Of);

  /// Also those whose address it takes, and the destructors that it runs.
  llvm::SmallSetVector<const Function *, 4> Calls;
  llvm::SmallSetVector<const Variable *, 4> Reads;
  /// Also those whose address it hands on, and tables whose entries it writes.
  llvm::SmallSetVector<const Variable *, 4> Writes;
  /// The integers and descriptors among them, and among its own parameters,
  /// once for each time.
  llvm::SmallVector<const Variable *, 2> Writings;
  /// The times at which it only passes one by reference to the user's code.
  struct Loan {
    const Variable *Named;
    const Function *To;
    size_t Parameter;
  };
  llvm::SmallVector<Loan, 0> Loans;
  /// Those that it computes from themselves, as with `+=`.
  llvm::SmallSetVector<const Variable *, 2> Updates;
  /// Those that it gives more than null, or what another of them holds.
  llvm::SmallSetVector<const Variable *, 4> Sets;
  /// The pointers that it gives what From holds.
  struct Move {
    const Variable *To;
    const Variable *From;
    bool AddsOffset;
  };
  llvm::SmallVector<Move, 0> Moves;
  /// Those whose mapping it ends with a directive. They count as written.
  llvm::SmallSetVector<const Variable *, 1> Unmaps;
  bool FreesMemory = false;
  bool HasDirectives = false;
  /// It makes a virtual call, or one through a pointer, or has code that is not
  /// lowered.
  bool HasUnknowns = false;

private:
  void add(llvm::ArrayRef<Stmt> Code);
  void add(const Directive &D);
  void add(const CallSite &Call, bool IsResultRead);
  /// IsRead says that what is at this address is only read.
  void add(const Expr *E, bool IsRead = false);
  bool addMove(const Expr &Write);
  void addDestructor(const Type *Of);
};

} // namespace gputidy::ir

#endif
