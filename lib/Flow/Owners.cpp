#include "Flow/Owners.h"
#include "Flow/UnknownCalls.h"

using namespace clang;

namespace gputidy {

using api::Operation;

static bool isShared(const Handle &Self) {
  return Self.Row.Is == api::Shape::SharedOwner;
}

/// The bytes of the deleter, which are kept after the pointer; null if none.
static const Term *deleterSize(const Handle &Self) {
  const uint64_t Size = Self.I.Layouts[Self.Type].Size;
  const uint64_t Pointer = Self.I.Layouts.address().Size;
  return isShared(Self) || Size <= Pointer
             ? nullptr
             : Self.I.Terms.constant(static_cast<int64_t>(Size - Pointer));
}

/// The call operator that takes the owner's pointer, if that is plain.
static const FunctionDecl *deleterBody(const Handle &Self, QualType Deleter) {
  auto Bodies = callOperators(Deleter);
  if (Bodies.size() > 1)
    llvm::erase_if(Bodies, [&](const FunctionDecl *Body) {
      const QualType Pointee =
          Body->getNumParams() == 1
              ? Body->getParamDecl(0)->getType()->getPointeeType()
              : QualType();
      return Pointee.isNull() ||
             !Self.I.Context.hasSameUnqualifiedType(Pointee, Self.element());
    });
  return Bodies.size() == 1 ? Bodies.front() : nullptr;
}

/// Runs the deleter. Nothing counts the copies of a shared owner, so what it
/// holds is never seen to be released.
static void dispose(const Handle &Self, const Value &Owned, const Site &At) {
  Interpreter &I = Self.I;
  if (isShared(Self))
    return;
  const QualType Deleter = templateArgument(Self.Type, 1);
  const CXXRecordDecl *Class = Deleter->getAsCXXRecordDecl();
  if (Class && isLibrary(*Class) &&
      plainName(*Class) == "std::default_delete") {
    const bool IsArray = templateArgument(Self.Type, 0)->isArrayType();
    I.deleteObject(Owned, Self.element(), IsArray, nullptr, At);
    return;
  }
  Invocation Release;
  Release.Arguments = {Owned};
  Release.At = At;
  if (Deleter->isFunctionPointerType()) {
    Release.Target =
        I.functionAt(I.read(Self.second(), I.Layouts.address(), nullptr));
  } else {
    Release.Target = deleterBody(Self, Deleter);
    Release.This = Deleter->isReferenceType()
                       ? I.read(Self.second(), I.Layouts.address(), nullptr)
                       : Self.second();
  }
  I.M.branch(I.Terms.isTrue(Owned.T), [&] { I.call(Release); }, [] {});
}

/// Gives Self the deleter that a constructor or an assignment brings.
static void adoptDeleter(const Handle &Self, const Invocation &Call) {
  Interpreter &I = Self.I;
  const Term *Size = deleterSize(Self);
  if (!Size)
    return;
  const QualType Deleter = templateArgument(Self.Type, 1);
  const QualType First =
      Call.Arguments.empty() ? QualType() : argumentType(Call, 0);
  if (!First.isNull() && First->isRecordType())
    I.copy(Self.second(), Self.sibling(Call.Arguments[0]).second(), Size,
           nullptr, nullptr, nullptr);
  else if (Call.Arguments.size() == 2 && Deleter->isRecordType())
    I.copy(Self.second(), Call.Arguments[1], I.sizeOf(Deleter),
           &I.Layouts[Deleter], nullptr, nullptr);
  else if (Call.Arguments.size() == 2)
    I.write(Self.second(), I.Layouts.address(),
            Deleter->isReferenceType() ? Call.Arguments[1]
                                       : scalarArgument(I, Call, 1),
            nullptr);
  else if (isa<CXXConstructorDecl>(Call.Target))
    I.M.unfollowed(nullptr, Self.Address.T,
                   [&] { I.forget(Self.second(), Size); });
}

/// Makes Self own what the call's first argument gives it.
static void adopt(const Handle &Self, const Invocation &Call) {
  Interpreter &I = Self.I;
  const Value Null = {I.Terms.constant(0)};
  if (Call.Arguments.empty()) {
    Self.setPointer(Null);
    return;
  }
  const Value Owned = pointerArgument(I, Call, 0).value_or(I.unknownAddress());
  const bool FromOwner = argumentType(Call, 0)->isRecordType();
  const Handle Source = Self.sibling(Call.Arguments[0]);
  if (FromOwner &&
      Call.Target->getParamDecl(0)->getType()->isRValueReferenceType())
    Source.setPointer(Null);
  Self.setPointer(Owned);
  if (!FromOwner)
    I.view(Owned, I.Layouts[Self.element()], nullptr);
  if (const Place Owner = I.M.locate(Self.Address.T);
      Owner && !Owner.In->Name.empty() &&
      Owner.In->Type == &I.Layouts[Self.Type])
    I.christen(Owned, Self.Type, [&] { return Owner.In->Name; });
  if (isShared(Self))
    I.M.forEachPlace(Owned.T, [&](Place Block) { I.M.escape(*Block.In); });
}

std::optional<Value> callOwner(const Handle &Self,
                               std::optional<Operation> Does,
                               const Invocation &Call) {
  if (isa<CXXConstructorDecl>(Call.Target)) {
    adopt(Self, Call);
    adoptDeleter(Self, Call);
    return Self.Address;
  }
  const Value Owned = Self.pointer();
  if (Does == Operation::Deleter && deleterSize(Self) &&
      !templateArgument(Self.Type, 1)->isReferenceType())
    return Self.second();
  if (Does == Operation::Disown) {
    Self.setPointer({Self.I.Terms.constant(0)});
    return Owned;
  }
  if (Does == Operation::Swap) {
    const Handle Other = Self.sibling(Call.Arguments[0]);
    Self.setPointer(Other.pointer());
    Other.setPointer(Owned);
    if (const Term *Size = deleterSize(Self)) {
      const Value Spare = Self.I.newLocal(Self.Type, "", {});
      for (const auto &[To, From] : {std::pair(Spare, Self.second()),
                                     std::pair(Self.second(), Other.second()),
                                     std::pair(Other.second(), Spare)})
        Self.I.copy(To, From, Size, nullptr, nullptr, nullptr);
    }
    return Self.Address;
  }
  if (Does != Operation::Reset && Does != Operation::Assign &&
      !isa<CXXDestructorDecl>(Call.Target))
    return std::nullopt;
  dispose(Self, Owned, Call.At);
  adopt(Self, Call);
  if (Does == Operation::Assign)
    adoptDeleter(Self, Call);
  return Self.Address;
}

} // namespace gputidy
