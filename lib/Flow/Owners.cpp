#include "Flow/Owners.h"
#include "Flow/UnknownCalls.h"

using namespace clang;

namespace gputidy {

using api::Operation;

static bool isShared(const Handle &Self) {
  return Self.Row.Is == api::Shape::SharedOwner;
}

static bool hasFunctionDeleter(const Handle &Self) {
  return !isShared(Self) &&
         templateArgument(Self.Type, 1)->isFunctionPointerType();
}

/// Runs the deleter. Nothing counts the copies of a shared owner, so what it
/// holds is never seen to be released.
static void dispose(const Handle &Self, const Value &Owned, const Site &At) {
  Interpreter &I = Self.I;
  if (isShared(Self))
    return;
  const QualType Deleter = templateArgument(Self.Type, 1);
  const CXXRecordDecl *Class = Deleter->getAsCXXRecordDecl();
  if (Class && plainName(*Class) == "std::default_delete") {
    const bool IsArray = templateArgument(Self.Type, 0)->isArrayType();
    I.deleteObject(Owned, Self.element(), IsArray, nullptr, At);
    return;
  }
  Invocation Release;
  Release.Arguments = {Owned};
  Release.At = At;
  if (hasFunctionDeleter(Self)) {
    Release.Target =
        I.functionAt(I.read(Self.second(), I.Layouts.address(), nullptr));
  } else if (const auto Bodies = callOperators(Deleter); !Bodies.empty()) {
    Release.Target = Bodies.front();
    Release.This = I.unknownAddress();
  }
  I.M.branch(I.Terms.isTrue(Owned.T), [&] { I.call(Release); }, [] {});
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

  if (hasFunctionDeleter(Self) && FromOwner)
    I.copy(Self.second(), Source.second(), I.sizeOf(I.Context.VoidPtrTy),
           nullptr, nullptr, nullptr);
  else if (hasFunctionDeleter(Self) && Call.Arguments.size() == 2)
    I.write(Self.second(), I.Layouts.address(), scalarArgument(I, Call, 1),
            nullptr);
}

std::optional<Value> callOwner(const Handle &Self,
                               std::optional<Operation> Does,
                               const Invocation &Call) {
  if (isa<CXXConstructorDecl>(Call.Target)) {
    adopt(Self, Call);
    return Self.Address;
  }
  const Value Owned = Self.pointer();
  if (Does == Operation::Disown) {
    Self.setPointer({Self.I.Terms.constant(0)});
    return Owned;
  }
  if (Does == Operation::Swap) {
    const Handle Other = Self.sibling(Call.Arguments[0]);
    Self.setPointer(Other.pointer());
    Other.setPointer(Owned);
    return Self.Address;
  }
  if (Does != Operation::Reset && Does != Operation::Assign &&
      !isa<CXXDestructorDecl>(Call.Target))
    return std::nullopt;
  dispose(Self, Owned, Call.At);
  adopt(Self, Call);
  return Self.Address;
}

} // namespace gputidy
