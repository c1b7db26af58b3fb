// Calls of the functions in the tables of lib/Api, in C and C++.

#ifndef GPUTIDY_FLOW_APICALLS_H
#define GPUTIDY_FLOW_APICALLS_H

#include "Flow/Interpreter.h"
#include "Machine/LibraryCall.h"

namespace gputidy {

class ApiCall : public LibraryCall {
public:
  ApiCall(Interpreter &I, const api::Function &Row, const Invocation &Call)
      : LibraryCall(I, Row, Call.At), I(I), Call(Call) {}

  const Value *operator[](api::Role Wanted) const override;
  const clang::Expr *written(api::Role Wanted) const;
  llvm::StringRef text(api::Role Wanted) const override;
  Buffer buffer(api::Role Wanted) const override;
  ByteCount size() const override;
  /// Stores V through the argument Out, or makes it the call's result.
  Value yield(const Value &V) const;

  Interpreter &I;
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
