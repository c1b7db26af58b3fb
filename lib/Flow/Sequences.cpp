// A vector keeps one block from its first element on. Once it has grown, the
// size of that block is unknown.

#include "Flow/Sequences.h"
#include "Flow/UnknownCalls.h"

using namespace clang;

namespace gputidy {

using api::Operation;

constexpr int64_t MaxDestroyed = 4;

namespace {

class Sequence {
public:
  Sequence(const Handle &Self, const Invocation &Call)
      : Self(Self), I(Self.I), Terms(I.Terms), Call(Call) {}

  void construct() const;
  void constructView() const;
  void identify() const;
  void release() const;
  std::optional<Value> run(Operation Does) const;

private:
  const Term *count(const Handle &Of) const;
  void setCount(const Handle &Of, const Term *Count) const;
  const Term *unknownCount() const;
  const Term *bytes(const Term *Count) const;
  const Term *requestedCount() const;
  Space space() const;
  std::optional<Value> callAllocator(llvm::StringRef Member,
                                     llvm::ArrayRef<Value> Arguments) const;
  void allocate(const Term *Count) const;
  void fill() const;
  void resize(const Term *Count) const;
  void append() const;
  void exchange(const Handle &Other) const;

  const Handle &Self;
  Interpreter &I;
  TermPool &Terms;
  const Invocation &Call;
};

} // namespace

const Term *Sequence::unknownCount() const {
  return I.unknown(I.Context.getSizeType()).T;
}

/// A span of a fixed extent has no room for its count.
static bool holdsCount(const Handle &Of) {
  return Of.I.Layouts[Of.Type].Size > Of.I.Layouts.address().Size;
}

const Term *Sequence::count(const Handle &Of) const {
  return holdsCount(Of) ? I.read(Of.second(), I.Layouts.count(), Of.Use).T
                        : unknownCount();
}

void Sequence::setCount(const Handle &Of, const Term *Count) const {
  if (holdsCount(Of))
    I.write(Of.second(), I.Layouts.count(), {Count}, nullptr);
}

const Term *Sequence::bytes(const Term *Count) const {
  return I.offset({Terms.constant(0)}, Count, Self.element()).T;
}

/// How many elements a constructor, `resize` or `assign` asks for.
const Term *Sequence::requestedCount() const {
  if (Call.Arguments.empty())
    return Terms.constant(0);
  // valarray takes the value first.
  const size_t Index =
      Self.Row.Name == "std::valarray" && isa<CXXConstructorDecl>(Call.Target)
          ? Call.Arguments.size() - 1
          : 0;
  const QualType T = argumentType(Call, Index);
  if (T->isIntegerType())
    return scalarArgument(I, Call, Index).T;
  if (const api::Class *Row = classOf(T); Row && Row->Is <= api::Shape::View)
    return count({I, Call.Arguments[0], T, *Row});
  if (const auto *List = dyn_cast_or_null<CXXStdInitializerListExpr>(
          Call.written(0) ? Call.written(0)->IgnoreImplicit() : nullptr))
    return Terms.constant(
        I.Context.getAsConstantArrayType(List->getSubExpr()->getType())
            ->getSExtSize());
  const std::optional<Value> First = pointerArgument(I, Call, 0);
  if (!First || Call.Arguments.size() < 2)
    return unknownCount();
  if (argumentType(Call, 1)->isIntegerType())
    return scalarArgument(I, Call, 1).T;
  const std::optional<Value> Last = pointerArgument(I, Call, 1);
  const Term *Size = I.sizeOf(elementOf(T));
  return Last && Size ? Terms.divide(Terms.subtract(Last->T, First->T), Size)
                      : unknownCount();
}

static const CXXRecordDecl *allocatorOf(const Handle &Self) {
  const QualType Allocator = templateArgument(Self.Type, 1);
  return Allocator.isNull() ? nullptr : Allocator->getAsCXXRecordDecl();
}

static std::string allocatorName(const Handle &Self) {
  const CXXRecordDecl *Allocator = allocatorOf(Self);
  return Allocator ? plainName(*Allocator) : "std::allocator";
}

/// The user's replacement for an operator, if the vector's allocator calls it.
static const FunctionDecl *replacementFor(const Handle &Self,
                                          OverloadedOperatorKind Operator) {
  const FunctionDecl *Own = userOperator(Self.I.Context, Operator);
  return Own && allocatorName(Self) == "std::allocator" ? Own : nullptr;
}

Space Sequence::space() const {
  const std::string Name = allocatorName(Self);
  if (Name == "std::allocator")
    return replacementFor(Self, OO_New) ? Space::Unknown : Space::HostHeap;
  return Name == "thrust::device_allocator" ? Space::Device : Space::Unknown;
}

/// Calls a member of the user's own allocator, if the vector has one.
std::optional<Value>
Sequence::callAllocator(llvm::StringRef Member,
                        llvm::ArrayRef<Value> Arguments) const {
  const bool Allocates = Member == "allocate";
  if (const FunctionDecl *Own =
          replacementFor(Self, Allocates ? OO_New : OO_Delete)) {
    Invocation Request = {nullptr, Own};
    Request.Arguments = {
        Allocates ? Value{bytes(Arguments[0].T), nullptr, nullptr, 0, true}
                  : Arguments[0]};
    Request.At = Call.At;
    return I.call(Request);
  }
  const CXXRecordDecl *Allocator = allocatorOf(Self);
  if (!Allocator || !Allocator->hasDefinition() || isLibrary(*Allocator))
    return std::nullopt;
  for (const CXXMethodDecl *Method : Allocator->methods())
    if (Method->getIdentifier() && Method->getName() == Member &&
        Method->hasBody() && !isAggregate(Method->getReturnType())) {
      Invocation Request = {nullptr, Method, I.unknownAddress()};
      Request.Arguments.assign(Arguments.begin(), Arguments.end());
      Request.At = Call.At;
      return I.call(Request);
    }
  return std::nullopt;
}

void Sequence::allocate(const Term *Count) const {
  std::optional<Value> Start;
  if (!Count->is(0))
    Start = callAllocator("allocate", {Value{Count}});
  if (!Start) {
    Object Block;
    Block.Where = I.Device ? Space::Private : space();
    Block.Size = Count->is(0) ? nullptr : bytes(Count);
    Block.Origin = Call.At;
    Block.Allocator = Self.Row.Name;
    Block.From =
        Block.Where == Space::Unknown ? Family::None : Family::Container;
    Block.Untracked = isGpuMemory(Block.Where);
    Block.ServesGpu = isGpuMemory(Block.Where);
    Start = {I.M.create(Block, Fresh::Undefined)->Address};
  }
  I.view(*Start, I.Layouts[Self.element()], nullptr);
  if (const Place Owner = I.M.locate(Self.Address.T);
      Owner && Owner.In->Type == &I.Layouts[Self.Type])
    I.christen(*Start, Self.Type, [&] { return Owner.In->Name; });
  Self.setPointer(*Start);
  setCount(Self, Count);
  I.M.forEachPlace(Start->T, [&](Place At) { I.M.forget(At, nullptr); });
}

/// Gives the elements the values of the vector that the call names, if any.
void Sequence::fill() const {
  const std::optional<Value> Source =
      Call.Arguments.empty() ? std::nullopt : pointerArgument(I, Call, 0);
  if (Source && Self.Row.Name != "thrust::device_vector" &&
      argumentType(Call, 0)->isPointerType())
    followOnHost(I, Call, 0, Self.Row.Name, false);
  if (Source && I.Context.hasSameUnqualifiedType(
                    elementOf(argumentType(Call, 0)), Self.element()))
    I.copy(Self.pointer(), *Source, bytes(count(Self)), nullptr, nullptr,
           nullptr);
  else
    I.M.forEachPlace(Self.pointer().T,
                     [&](Place At) { I.M.forget(At, nullptr); });
  // Elements that are only zeroed count as not set.
  if (!Call.Arguments.empty() &&
      (Source || !isa<CXXConstructorDecl>(Call.Target) ||
       (Call.written(1) && !isa<CXXDefaultArgExpr>(Call.written(1))) ||
       !argumentType(Call, 0)->isIntegerType()))
    I.M.forEachPlace(Self.pointer().T,
                     [&](Place At) { I.M.changeUnseen(*At.In); });
  for (size_t Index = 1; Index < Call.Arguments.size(); ++Index)
    if (argumentType(Call, Index)->isPointerType() &&
        Self.element()->isPointerType())
      I.M.untrack(scalarArgument(I, Call, Index).T);
}

void Sequence::exchange(const Handle &Other) const {
  const Value Pointer = Self.pointer();
  const Term *Count = count(Self);
  Self.setPointer(Other.pointer());
  setCount(Self, count(Other));
  Other.setPointer(Pointer);
  setCount(Other, Count);
}

void Sequence::construct() const {
  const bool Moves = cast<CXXConstructorDecl>(Call.Target)->isMoveConstructor();
  allocate(Moves ? Terms.constant(0) : requestedCount());
  if (Call.written(0) && argumentType(Call, 0)->isIntegerType())
    I.noteCount(scalarArgument(I, Call, 0), Self.element(), Self.pointer(),
                BytesAsElements::Length, Call.written(0));
  if (Moves)
    exchange(Self.sibling(Call.Arguments[0]));
  else
    fill();
}

void Sequence::identify() const {
  const Place Start =
      I.M.locate(I.read(Self.Address, I.Layouts.address(), nullptr).T);
  if (Start && Start.In->Where == Space::Unknown && !I.Device &&
      !Start.In->isBlock() && Start.In->Address->Kind == TermKind::Opaque) {
    if (!I.U.Program.registersMemory())
      Start.In->Where = space();
    Start.In->Allocator = Self.Row.Name;
    Start.In->From = Family::Container;
    Start.In->Size = bytes(count(Self.sibling(Self.Address)));
  }
}

void Sequence::constructView() const {
  const std::optional<Value> Start = Call.Arguments.empty()
                                         ? Value{Terms.constant(0)}
                                         : pointerArgument(I, Call, 0);
  Self.setPointer(Start.value_or(I.unknownAddress()));
  setCount(Self, requestedCount());
}

void Sequence::release() const {
  const Value Start = Self.pointer();
  const Place Block = I.M.locate(Start.T);
  if (Block && Self.element().isDestructedType() != QualType::DK_none) {
    // Only a few elements are destroyed one by one.
    const int64_t Count = count(Self)->constant().value_or(0);
    for (int64_t Index = 0; Count <= MaxDestroyed && Index < Count; ++Index)
      I.destroy(Self.at(Terms.constant(Index)), Self.element(), Call.At);
    I.M.untrackHeld(*Block.In);
  }
  if (Block && space() == Space::Unknown &&
      (Block.In->Where == Space::Unknown ||
       callAllocator("deallocate", {Start, Value{count(Self)}})))
    return;
  if (!I.Device)
    I.release(Start, {Call.At, Self.Row.Name, Family::None, {}, I.M.Now.Known});
}

void Sequence::resize(const Term *Count) const {
  const Place Block = I.M.locate(Self.pointer().T);
  if (Block && !Block.In->Size && !Block.In->ServesGpu && count(Self)->is(0)) {
    allocate(Count);
    return;
  }
  if (Block && Count != count(Self))
    Block.In->Size = nullptr;
  setCount(Self, Count);
}

static bool isCopiedAsBytes(QualType T, const ASTContext &Context) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  return T.isTriviallyCopyableType(Context) ||
         (Class && Class->hasTrivialCopyConstructor() &&
          Class->hasSimpleCopyConstructor() &&
          !Class->hasNonTrivialMoveConstructor());
}

void Sequence::append() const {
  const Term *Count = count(Self);
  const Value Slot = Self.at(Count);
  const QualType T = Self.element();
  if (const Place Block = I.M.locate(Slot.T))
    Block.In->Size = nullptr;
  setCount(Self, Terms.add(Count, 1));
  const bool IsCopy =
      Call.Arguments.size() == 1 && isCopiedAsBytes(T, I.Context) &&
      I.Context.hasSameUnqualifiedType(argumentType(Call, 0), T);
  if (IsCopy && !isAggregate(T))
    I.write(Slot, I.Layouts[T], scalarArgument(I, Call, 0), nullptr);
  else if (IsCopy)
    I.copy(Slot, Call.Arguments[0], I.sizeOf(T), &I.Layouts[T], nullptr,
           nullptr);
  else
    I.forget(Slot, I.sizeOf(T));

  // The element's constructor is out of sight, and may take what it is given.
  for (size_t Index = 0; Index < Call.Arguments.size() && !IsCopy; ++Index)
    if (const Place Given = I.M.locate(Call.Arguments[Index].T)) {
      for (Object *Held : I.M.pointees(*Given.In))
        I.M.escape(*Held);
      if (Call.written(Index) && Call.written(Index)->isXValue())
        I.M.forget(Given, I.sizeOf(argumentType(Call, Index)));
    }
}

std::optional<Value> Sequence::run(Operation Does) const {
  switch (Does) {
  case Operation::End:
    return yieldPointer(I, Call, Self.at(count(Self)));
  case Operation::Back:
    return yieldPointer(I, Call, Self.at(Terms.add(count(Self), -1)));
  case Operation::Size:
    return Value{count(Self)};
  case Operation::Empty:
    return Value{Terms.isZero(count(Self))};
  case Operation::Assign:
    if (cast<CXXMethodDecl>(Call.Target)->isMoveAssignmentOperator()) {
      exchange(Self.sibling(Call.Arguments[0]));
      return Self.Address;
    }
    // A valarray may be assigned one value for all its elements.
    resize(argumentType(Call, 0)->isArithmeticType() ? count(Self)
                                                     : requestedCount());
    fill();
    return Self.Address;
  case Operation::Resize:
    resize(requestedCount());
    fill();
    break;
  case Operation::Append:
    append();
    break;
  case Operation::RemoveLast:
    setCount(Self, Terms.add(count(Self), -1));
    break;
  case Operation::Clear:
    setCount(Self, Terms.constant(0));
    break;
  case Operation::Reshape:
    if (const Place Block = I.M.locate(Self.pointer().T))
      Block.In->Size = nullptr;
    if (Call.Target->getReturnType()->isVoidType() && Call.Arguments.size() < 2)
      break;
    resize(unknownCount());
    fill();
    break;
  case Operation::Swap:
    exchange(Self.sibling(Call.Arguments[0]));
    break;
  default:
    return std::nullopt;
  }
  return I.result(Call);
}

void identifyElements(const Handle &Self, const Invocation &Call) {
  Sequence(Self, Call).identify();
}

std::optional<Value> callSequence(const Handle &Self,
                                  std::optional<Operation> Does,
                                  const Invocation &Call) {
  const Sequence Elements(Self, Call);
  const bool IsView = Self.Row.Is == api::Shape::View;
  if (isa<CXXConstructorDecl>(Call.Target)) {
    if (IsView)
      Elements.constructView();
    else
      Elements.construct();
    return Self.Address;
  }
  if (isa<CXXDestructorDecl>(Call.Target)) {
    Elements.release();
    return Self.Address;
  }
  return Does ? Elements.run(*Does) : std::nullopt;
}

} // namespace gputidy
