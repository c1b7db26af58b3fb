// The operators `new` and `delete`.

#include "Device/Spelling.h"
#include "Flow/Interpreter.h"

using namespace clang;

namespace gputidy {

Value Interpreter::newObject(const CXXNewExpr &New) {
  const QualType T = New.getAllocatedType();
  const FunctionDecl *Operator = New.getOperatorNew();
  const Expr *CountExpr = New.getArraySize().value_or(nullptr);
  const Term *Bytes = sizeOf(T);
  if (!Operator || !Bytes)
    return unknownAddress();
  const Value Count =
      CountExpr ? evaluate(CountExpr) : Value{Terms.constant(1)};
  Bytes = Terms.multiply(Bytes, Count.T);

  if (Operator->isReplaceableGlobalAllocationFunction() && !New.passAlignment())
    if (const FunctionDecl *Own =
            userOperator(Context, Operator->getOverloadedOperator()))
      Operator = Own;
  Invocation Call = {&New, Operator};
  Call.At = site(&New);
  for (const Expr *Argument : New.placement_arguments())
    Call.Arguments.push_back(evaluate(Argument));
  Value Address;
  if (Operator->isReservedGlobalPlacementOperator()) {
    Address = Call.Arguments[0];
  } else if (U.Program.callee(Operator).IsLibrary &&
             !isa<CXXMethodDecl>(Operator)) {
    ByteCount Size = {Bytes};
    Size.HasUnit = true;
    Address = {allocate(Space::HostHeap,
                        CountExpr ? Family::ArrayNew : Family::New, Size,
                        CountExpr ? "array new" : "new", Call.At)
                   ->Address};
  } else {
    Call.Arguments.insert(Call.Arguments.begin(),
                          {Bytes, nullptr, nullptr, 0, true});
    Address = call(Call);
  }
  view(Address, Layouts[T], nullptr);
  if (CountExpr)
    noteCount(Count, T, Address, BytesAsElements::Length, CountExpr);

  const Expr *Initial = New.getInitializer();
  const Place At = M.locate(Address.T);
  if (Initial && CountExpr) {
    M.forEachPlace(Address.T, [&](Place Start) { M.forget(Start, Bytes); });
  } else if (Initial) {
    // The compiler's own null test guards the constructor.
    const bool Tested = At && std::exchange(At.In->NullTested, true);
    initialize(Address, Initial);
    if (At)
      At.In->NullTested = Tested;
  }
  return Address;
}

void Interpreter::deleteObject(const Value &Address, QualType T, bool IsArray,
                               const CXXDeleteExpr *Written, const Site &At) {
  const CXXRecordDecl *Dynamic = DynamicTypes.lookup(Address.T);
  const CXXRecordDecl *Class =
      Dynamic || T.isNull() ? Dynamic : T->getAsCXXRecordDecl();
  const FunctionDecl *Operator =
      userOperator(Context, IsArray ? OO_Array_Delete : OO_Delete,
                   Written && Written->isGlobalDelete() ? nullptr : Class);
  if (!Operator && Written)
    Operator = Written->getOperatorDelete();
  Release Call = {At,
                  IsArray ? "array delete" : "delete",
                  IsArray ? Family::ArrayNew : Family::New,
                  {},
                  M.Now.Known};
  if (Written && !Top->ChargedTo && Written->getBeginLoc().isFileID()) {
    Call.Pointer.Text = spelling(Written->getArgument());
    // A function would run no destructor, and take no pointer to const.
    if (!T.isNull() && !T.isDestructedType() && !T.hasQualifiers())
      Call.Callee = writtenRange(Written->getSourceRange(), Context);
    Call.BareArgument = spell(*Written->getArgument(), Context);
  }
  if (const Place Start = M.locate(Address.T))
    Call.Pointer.IsFromCaller = isFromCaller(*Start.In);
  auto Delete = [&] {
    // The destructors of an array's elements are not followed.
    if (!T.isNull() && !IsArray)
      destroy(Address, Dynamic ? Context.getCanonicalTagType(Dynamic) : T, At);
    else if (!T.isNull() && T.isDestructedType() != QualType::DK_none)
      M.forEachPlace(Address.T, [&](Place Start) { M.untrackHeld(*Start.In); });
    if (!Operator || U.Program.callee(Operator).Row) {
      release(Address, Call);
      return;
    }
    Invocation Own = {nullptr, Operator};
    Own.Arguments = {Address};
    Own.At = At;
    call(Own);
  };
  M.branch(Terms.isTrue(Address.T), Delete, [] {});
}

} // namespace gputidy
