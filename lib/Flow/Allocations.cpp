// Calls that allocate and release.

#include "Device/Spelling.h"
#include "Flow/ApiCalls.h"

using namespace clang;

namespace gputidy {

using api::Role;

Value allocate(const ApiCall &C) {
  Interpreter &I = C.I;
  Space Where = C.Row.Where;
  if (I.Device && Where == Space::Device)
    Where = Space::HostHeap;
  // A pool that the program names may be one of host or managed memory.
  if (C.Row.is(api::Async) && C.Call.Arguments.size() > 3)
    Where = Space::Unknown;
  Object *Block = C.allocateBlock(Where);
  if (const Value *Pitch = C[Role::PitchOut]) {
    const Term *Bytes =
        I.Terms.add(Block->Size, I.Terms.symbol({Interval::atLeast(0)}));
    Block->RowBytes = Block->Size;
    Scale Kind = {nullptr, true};
    Kind.IsPitch = true;
    I.write(*Pitch, I.Layouts.count(), {Bytes, I.U.Out.keep(Kind)}, nullptr);
    Block->Size = I.Terms.multiply(Bytes, C[Role::Rows]->T);
  }
  if (const Value *Old = C[Role::Pointer]) {
    I.copy({Block->Address}, *Old, nullptr, nullptr, nullptr, nullptr);
    Block->FilledUnseen = true;
    I.release(*Old, {C.Call.At,
                     C.Row.Name,
                     C.Row.Kin,
                     C.buffer(Role::Pointer),
                     I.M.Now.Known,
                     {},
                     {},
                     true});
  }
  if (const Value *Out = C[Role::Out])
    I.M.record(AllocationResult{C.Call.At, C.Row.Name, Block,
                                C.buffer(Role::Out),
                                Out->T->is(0) || isUnset(Out->T)});
  return C.yield({Block->Address});
}

void release(const ApiCall &C) {
  Interpreter &I = C.I;
  Release Call = {C.Call.At, C.Row.Name, C.Row.Kin, C.buffer(Role::Pointer),
                  I.M.Now.Known};
  Call.ResultIsUsed = C.Call.E != I.Top->Discarded;
  // The name must be the function's own, and not a macro's.
  if (const auto *Written = dyn_cast_or_null<CallExpr>(C.Call.E);
      Written && Written->getDirectCallee() && Written->getNumArgs() == 1 &&
      !I.Top->ChargedTo &&
      llvm::StringRef(":" + spell(*Written->getCallee(), I.Context))
              .rsplit(':')
              .second == C.Row.Name)
    Call.Callee =
        writtenRange(Written->getCallee()->getSourceRange(), I.Context);
  C.release(Call);
}

} // namespace gputidy
