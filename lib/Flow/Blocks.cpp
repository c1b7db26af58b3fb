// The beginning and end of blocks, whichever call or operator asks for them.

#include "Device/Spelling.h"
#include "Flow/Interpreter.h"

using namespace clang;

namespace gputidy {

Object *Interpreter::allocate(Space Where, Family From, const ByteCount &Size,
                              llvm::StringRef Allocator, const Site &At,
                              Fresh Holds) {
  Object New;
  New.Where = Device && Where == Space::HostHeap ? Space::DeviceHeap : Where;
  New.From = From;
  New.IsInGraph = New.Untracked = M.Now.Capturing;
  New.Size = Size.Bytes;
  New.Origin = At;
  New.Allocator = Allocator;
  New.ServesGpu = isGpuMemory(New.Where);
  Object *Block = M.create(New, Holds);
  M.record(Allocation{At, Block, Size});
  if (New.Where == Space::DeviceHeap)
    Device->request(*Block, At);
  return Block;
}

/// Whether a release is sure to get each pointer that a choice may yield. A
/// test made since may stand for the choice's own, in a way that is not
/// followed.
static bool getsEveryArm(const Term *Pointer, const Facts &Known) {
  const Term *Base = Known.resolve(Pointer)->base();
  return !Base || Base->Kind != TermKind::Choice || Base->operand(1)->is(0) ||
         Base->operand(2)->is(0) ||
         llvm::none_of(Known.latest(), [&](const Term *Fact) {
           return Fact->Id > Base->operand(0)->Id && !Fact->mentions(Base);
         });
}

void Interpreter::release(const Value &Address, Release Call) {
  const bool IsCertain = getsEveryArm(Address.T, M.Now.Known);
  const bool IsGpuCall = isGpuFamily(Call.Takes);
  M.forEachPlace(Address.T, [&](Place Start) {
    Object &Block = *Start.In;
    Call.Pointer.Start = Start;
    Call.Pointer.Lies = M.whereabouts(Block);
    Call.Known = M.Now.Known;
    Call.IsMapped = Block.CopyOf && M.contents(*Block.CopyOf).Acc.Count > 0;
    if (IsCertain)
      M.record(Call);
    if (Device)
      Device->release(&Block);
    else
      M.withdraw(Block,
                 Call.Takes == Family::CudaHost ? EarlyRelease::FreedPinned
                                                : EarlyRelease::Freed,
                 Call.At);
    if (!IsCertain || !Start.Offset->is(0)) {
      // What is freed through the address of its pointer is meant to be freed.
      Block.Untracked = true;
      M.untrackHeld(Block);
    } else if (Block.isBlock() || Block.Where == Space::Unknown) {
      M.free(Block, Call.At, Call.Function, IsGpuCall);
    } else {
      M.untrackHeld(Block);
    }
  });
}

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

  Invocation Call = {&New, Operator};
  Call.At = site(&New);
  for (const Expr *Argument : New.placement_arguments())
    Call.Arguments.push_back(evaluate(Argument));
  Value Address;
  if (Operator->isReservedGlobalPlacementOperator()) {
    Address = Call.Arguments[0];
  } else if (U.Program.callee(Operator).IsLibrary) {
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
  const FunctionDecl *Operator =
      Written ? Written->getOperatorDelete() : nullptr;
  Release Call = {At,
                  IsArray ? "array delete" : "delete",
                  IsArray ? Family::ArrayNew : Family::New,
                  {},
                  M.Now.Known};
  if (Written && !Top->ChargedTo && Written->getBeginLoc().isFileID()) {
    Call.Pointer.Text = spelling(Written->getArgument());
    Call.Callee = writtenRange(Written->getSourceRange(), Context);
    Call.BareArgument = spell(*Written->getArgument(), Context);
  }
  auto Delete = [&] {
    const CXXRecordDecl *Dynamic = DynamicTypes.lookup(Address.T);
    // The destructors of an array's elements are not followed.
    if (!T.isNull() && !IsArray)
      destroy(Address, Dynamic ? Context.getCanonicalTagType(Dynamic) : T, At);
    else if (!T.isNull() && T.isDestructedType() != QualType::DK_none)
      M.forEachPlace(Address.T, [&](Place Start) { M.untrackHeld(*Start.In); });
    if (!Operator || U.Program.callee(Operator).IsLibrary) {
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
