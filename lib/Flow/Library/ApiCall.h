// Calls of the functions in the tables of lib/Api.

#ifndef GPUTIDY_FLOW_LIBRARY_APICALL_H
#define GPUTIDY_FLOW_LIBRARY_APICALL_H

#include "Flow/Invocation.h"
#include "Machine/LibraryCall.h"

namespace gputidy::flow {

/// Reads the arguments of a call by their roles.
class ApiCall : public LibraryCall {
public:
  explicit ApiCall(const Invocation &Call)
      : LibraryCall(Call.M, *Call.Target->Row, Call.At), Call(Call),
        Mem(Call.Mem) {}

  const Value *operator[](api::Role Wanted) const override;
  /// These are null if the argument is not in the source.
  const Argument *written(api::Role Wanted) const;
  const Spelling *spelling(api::Role Wanted) const;
  llvm::StringRef text(api::Role Wanted) const override;
  Buffer buffer(api::Role Wanted) const override;
  ByteCount size() const override;
  /// Stores V through the argument Out, or makes it the call's result.
  Value yield(const Value &V) const;

  const Invocation &Call;
  Memory &Mem;
};

Value callApi(const Invocation &Call);

// Transfers.cpp
/// Name is the function that the program has called.
Value transfer(const ApiCall &C, llvm::StringRef Name);
Value transferBatch(const ApiCall &C);
Value moveAccData(const ApiCall &C);
void noteSymbol(const ApiCall &C, api::Role Which);

// Messages.cpp
Value passMessage(const ApiCall &C);
Value startRequests(const ApiCall &C);
Value completeRequests(const ApiCall &C);

// Threads.cpp
/// Starts or joins a thread with a function, if its code is followed.
std::optional<Value> callThreadFunction(const ApiCall &C);

// Packed.cpp
/// A member of the struct that an argument is or points to, as in
/// "extent.width".
Value readMember(const Invocation &Call, unsigned Position,
                 llvm::StringRef Path);
/// The call with the members of its structs as arguments, as its row has them.
Invocation unpack(const Invocation &Call);

} // namespace gputidy::flow

#endif
