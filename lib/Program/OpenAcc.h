// OpenACC's directives as those of the Program form, for all languages.

#ifndef GPUTIDY_PROGRAM_OPENACC_H
#define GPUTIDY_PROGRAM_OPENACC_H

#include "Program/Builder.h"

namespace gputidy::ir {

/// A clause whose operands have been lowered.
struct AccClause {
  /// As the specification has it, or as it is written.
  llvm::StringRef Name;
  std::vector<DataItem> Items = {};
  std::vector<const Expr *> Operands = {};
  /// Of the first operand; for `default`, its keyword.
  llvm::StringRef Text = {};
  /// Its modifiers.
  bool Zeroes = false;
  bool AlwaysIn = false;
  bool AlwaysOut = false;
};

/// Name is as in "parallel loop". A `wait` directive gets its queues as a
/// clause. The caller sets Collapsed and Counters.
Directive &translateOpenAcc(llvm::StringRef Name,
                            llvm::ArrayRef<AccClause> Clauses, Builder &B);

} // namespace gputidy::ir

#endif
