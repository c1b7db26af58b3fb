// Makes the nodes that all lowerings need.

#ifndef GPUTIDY_PROGRAM_BUILDER_H
#define GPUTIDY_PROGRAM_BUILDER_H

#include "Program/Program.h"

namespace gputidy::ir {

class Builder {
public:
  explicit Builder(Program &Into) : Into(Into) {}

  Expr &make(Expr::Form Is, const Type &Yields,
             llvm::ArrayRef<const Expr *> Operands = {});
  /// One that is run for its effect.
  Expr &effect(Expr::Form Is, llvm::ArrayRef<const Expr *> Operands = {}) {
    return make(Is, *Into.Nothing, Operands);
  }
  Expr &integer(int64_t Number);
  Expr &real(double Number, const Type &Yields);
  Expr &unknownNumber() { return make(Expr::Unknown, *Into.Int); }
  Expr &unknownAddress() { return make(Expr::Unknown, *Into.Address); }
  Expr &unsupported(const llvm::Twine &What, const Type &Yields, Location Loc,
                    llvm::ArrayRef<const Expr *> About = {});
  Expr &binary(Operator Op, const Type &Of, const Expr &A, const Expr &B);
  Expr &convert(const Expr &Number, const Type &From, const Type &To);
  Expr &member(const Expr &Object, std::optional<int64_t> Offset,
               const Type &Is);
  Expr &load(const Expr &Address, const Type &Is,
             const Spelling *Written = nullptr);
  Expr &store(const Expr &Address, const Type &Is, const Expr &Value,
              const Spelling *Written = nullptr);
  /// Null operands are left out.
  Expr &sequence(llvm::ArrayRef<const Expr *> Steps);

  Variable &hidden(const Type &Is);
  Expr &name(const Variable &Named, const Expr *Otherwise = nullptr);
  Expr &bind(const Variable &Named, const Expr &Value);

  static Stmt evaluate(const Expr &E, Location Loc) {
    return {Stmt::Evaluate, Loc, {&E}};
  }
  static Stmt jump(int64_t Label, Location Loc) {
    return {.Is = Stmt::Jump, .Loc = Loc, .Label = Label};
  }
  static Stmt target(int64_t Label) {
    return {.Is = Stmt::Target, .Label = Label};
  }
  static Stmt scope(Location Loc, Block Body, Location End) {
    return {.Is = Stmt::Scope, .Loc = Loc, .Body = std::move(Body), .End = End};
  }

  Program &Into;
};

} // namespace gputidy::ir

#endif
