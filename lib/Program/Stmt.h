// The statements of the Program form. They nest, since nesting is what tells
// which loops are parallel.

#ifndef GPUTIDY_PROGRAM_STMT_H
#define GPUTIDY_PROGRAM_STMT_H

#include "Program/Directive.h"

namespace gputidy::ir {

using Block = std::vector<Stmt>;

/// The comments list the operands; those in brackets may be null.
struct Stmt {
  enum Form : uint8_t {
    Evaluate, ///< expression; its temporaries end at End, if that is set.
    Declare,  ///< [initializer]; creates Named.
    Scope,    ///< What its Body declares ends at End.
    If,       ///< condition; Body, or Else.
    /// [condition]; Else comes after each run of Body. A jump to Label leaves
    /// it.
    Loop,
    /// counter, first, last, [step]; a loop whose counter nothing else changes.
    Count,
    Jump,        ///< To a Label further down; see loopBackwardJumps.
    Target,      ///< Where the jumps to Label land.
    Return,      ///< [value]
    Try,         ///< Else holds a Catch for each handler.
    Catch,       ///< For the type of Named, or with none for all.
    Offload,     ///< Does, with its Body up to End.
    Unsupported, ///< A construct that is passed over. Text says which.
  };

  Form Is = Evaluate;
  Location Loc = {};
  llvm::SmallVector<const Expr *, 1> Operands = {};
  Block Body = {};
  Block Else = {};
  Location End = {};
  int64_t Label = 0;
  llvm::StringRef Text = {};
  const Variable *Named = nullptr;
  const Directive *Does = nullptr;
  const GpuSite *Gpu = nullptr;
  /// A loop: it runs once before its first test.
  bool TestsLast = false;
  /// A loop: the directive or the collapsed loop around it says how it runs.
  bool IsAssociated = false;
  /// A loop: running it may reach GPU code.
  bool UsesGpu = false;

  bool isLoop() const { return Is == Loop || Is == Count; }
  /// The operand, or null.
  const Expr *operator[](size_t Index) const {
    return Index < Operands.size() ? Operands[Index] : nullptr;
  }
};

/// Makes a loop of the statements between a label and the last jump back to it.
void loopBackwardJumps(Block &Code, llvm::function_ref<int64_t()> NewLabel);

/// Visits code in the order of the source. Each function returns whether to go
/// on into its node. The clauses of directives are left out.
struct Walker {
  llvm::function_ref<bool(const Stmt &)> VisitStmt;
  llvm::function_ref<bool(const Expr &)> VisitExpr;

  void walk(llvm::ArrayRef<Stmt> Code) const;
  /// E may be null.
  void walk(const Expr *E) const;
};

} // namespace gputidy::ir

#endif
