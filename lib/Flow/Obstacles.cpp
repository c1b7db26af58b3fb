#include "Flow/Obstacles.h"
#include "Device/Side.h"
#include "Device/Wrappers.h"
#include "Model/Finding.h"

using namespace clang;

namespace gputidy {

constexpr Cause IndirectCall = {Reason::OutOfSight,
                                "a virtual call or a function pointer"};
constexpr Cause NodeContainer = {Reason::Unsupported,
                                 "a map, list or like container"};

const Cause *causeOfCall(Interpreter &I, const Invocation &Call) {
  if (!Call.Target)
    return &IndirectCall;
  const Callee &Known = I.U.Program.callee(Call.Target);
  if (const Cause *Why = Known.Body ? I.obstacleTo(*Known.Body) : nullptr)
    return Why;
  if (Known.IsLibrary && !Known.IsThirdParty && !isKernel(*Call.Target)) {
    const api::Class *Row =
        Call.ThisType.isNull() ? nullptr : classOf(Call.ThisType);
    return Row && Row->Is == api::Shape::Nodes ? &NodeContainer : nullptr;
  }
  const Cause *&Kept = I.U.OutOfSight[Call.Target];
  if (!Kept) {
    const bool CanBeDeclared =
        !isCudaDeviceOnly(*Call.Target) && I.U.Out.WantsPlaces;
    Kept = I.U.Out.keep(
        Cause{Reason::OutOfSight, I.U.Out.text(quoted(Known.Name)),
              CanBeDeclared ? I.U.Out.text(suggestWrapper(*Call.Target)) : ""});
  }
  return Kept;
}

llvm::SmallVector<const Term *> askedAbout(Interpreter &I,
                                           const Invocation &Call) {
  llvm::SmallVector<const Term *> Asked;
  const Callee *Known =
      Call.Target ? &I.U.Program.callee(Call.Target) : nullptr;
  const llvm::StringRef Library =
      Known && Known->IsLibrary ? Known->Name : llvm::StringRef();
  if (I.Device || api::followedArguments(Library) != 0 ||
      api::isGpuLibrary(Library))
    return Asked;
  if (Call.This.T && !Library.empty())
    Asked.push_back(Call.This.T);
  for (const auto [Index, Argument] : llvm::enumerate(Call.Arguments)) {
    const Expr *E = Call.written(Index);
    if (!E || !Argument.T)
      continue;
    // With a typed pointer and more, as in `read(data, n)`, it works on the
    // data.
    const bool IsData = E->isPRValue() && E->getType()->isPointerType() &&
                        !E->getType()->isVoidPointerType() &&
                        Call.Arguments.size() > 1;
    if (!IsData)
      Asked.push_back(Argument.T);
  }
  return Asked;
}

bool isStatus(QualType T) {
  const EnumDecl *Status = T->getAsEnumDecl();
  return Status && !Status->enumerators().empty() &&
         Status->enumerator_begin()->getName().ends_with_insensitive("success");
}

bool testsStatus(Interpreter &I, const Invocation &Call) {
  return Call.E && Call.E != I.Top->Discarded &&
         !Call.E->getType()->isVoidType() &&
         !Call.E->getType()->isPointerType() &&
         llvm::any_of(Call.Written, [](const Expr *Argument) {
           return isStatus(Argument->IgnoreParenCasts()->getType());
         });
}

} // namespace gputidy
