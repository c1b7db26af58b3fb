#include "Flow/Destruction.h"

using namespace llvm;

namespace gputidy::flow {

void destroy(Caller &By, Memory &Mem, const Value &Address, const Type &T,
             const Site &At) {
  if (!T.NeedsDestructor || !Mem.M.Steps.step())
    return;
  if (T.Is == Type::Array) {
    if (T.Count && *T.Count <= static_cast<int64_t>(MaxElements))
      for (int64_t Index = *T.Count; Index-- > 0;)
        destroy(By, Mem,
                Mem.offset(Address, Mem.Terms.constant(Index), *T.Inner),
                *T.Inner, At);
  } else if (T.Class && T.Class->Destructor) {
    By.call({By, Mem, T.Class->Destructor, At, {}, Address, &T});
  }
}

const Type *dynamicType(Memory &Mem, const Value &Address) {
  const Vtable *Known =
      Mem.U.Classes.empty() ? nullptr : Mem.M.Storage.vtableAt(Address.T);
  return Known ? Mem.U.Classes.lookup(Known->Class) : nullptr;
}

void copyVtable(Machine &M, const Value &To, const Value &From) {
  if (const Vtable *Known = M.Storage.vtableAt(From.T);
      Known && Known->OnHost.Loc.isValid())
    M.Storage.setVtable(To.T, *Known);
}

void deleteObject(Caller &By, Memory &Mem, const Value &Address,
                  const Deletion &How) {
  Machine &M = Mem.M;
  const Type *Dynamic = dynamicType(Mem, Address);
  const Function *Operator = How.Operator;
  if (Dynamic && Dynamic->Class->OperatorDelete && !How.IsArray &&
      !How.IsGlobal)
    Operator = Dynamic->Class->OperatorDelete;
  Release Call = {How.At,
                  How.IsArray ? "array delete" : "delete",
                  How.IsArray ? Family::ArrayNew : Family::New,
                  {},
                  M.known()};
  if (How.Written) {
    Call.Pointer.Text = How.Written->Text;
    Call.Callee = How.Written->Editable;
    Call.BareArgument = How.Written->Root;
  }
  if (const Place Start = M.Storage.locate(Address.T))
    Call.Pointer.IsFromCaller = By.isFromCaller(*Start.In);
  auto Delete = [&] {
    // The destructors of an array's elements are not followed.
    if (How.Of && !How.IsArray)
      destroy(By, Mem, Address, Dynamic ? *Dynamic : *How.Of, How.At);
    else if (How.Of && How.Of->NeedsDestructor)
      M.Storage.forEachPlace(
          Address.T, [&](Place Start) { M.Life.untrackHeld(*Start.In); });
    if (!Operator || Operator->Row)
      M.Life.release(Address, Call);
    else
      By.call({By, Mem, Operator, How.At, {Address}});
  };
  M.Path.branch(Mem.Terms.isTrue(Address.T), Delete, [] {});
}

} // namespace gputidy::flow
