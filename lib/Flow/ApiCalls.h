// Carries out what the tables in lib/Api say of a function.

#ifndef GPUTIDY_FLOW_APICALLS_H
#define GPUTIDY_FLOW_APICALLS_H

#include "Flow/Interpreter.h"

namespace gputidy {

/// A call of a function in the tables, with its arguments by their roles.
class ApiCall {
public:
  ApiCall(Interpreter &I, const api::Function &Row, const Invocation &Call)
      : I(I), Row(Row), Call(Call) {}

  /// Null if the function has no such argument.
  const Value *operator[](api::Role Wanted) const;
  const clang::Expr *written(api::Role Wanted) const;
  Buffer buffer(api::Role Wanted) const;
  ByteCount size() const;
  /// The stream, event or queue that the call names; Everything if none.
  Lane lane() const;
  Lane lane(api::Role Wanted, Lane::Sort Kind) const;
  /// Stores V through the argument Out, or makes it the call's result.
  Value yield(const Value &V) const;

  Interpreter &I;
  const api::Function &Row;
  const Invocation &Call;

private:
  std::optional<unsigned> position(api::Role Wanted) const;
};

// Allocations.cpp
Value allocate(const ApiCall &C);
void release(const ApiCall &C);

// Transfers.cpp
Value transfer(const ApiCall &C);
Value moveAccData(const ApiCall &C);
void noteSymbol(const ApiCall &C, api::Role Which);

// Volumes.cpp
Invocation unpack(Interpreter &I, const api::Function &Row,
                  const Invocation &Call);

Value callApi(Interpreter &I, const api::Function &Row, const Invocation &Call);

} // namespace gputidy

#endif
