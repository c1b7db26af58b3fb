#include "Flow/Framework/Dispatch.h"
#include "Flow/Framework/FrameworkCall.h"

using namespace llvm;

namespace gputidy::flow {

using api::Action;

static std::optional<Value> same(const FrameworkCall &C) {
  if (C.Operands.empty() || !C.Operands[0].isDescribed() ||
      !C.result().container())
    return std::nullopt;
  return C.Call.Target->Result->isReference()
             ? C.Operands[0].Is
             : C.yield(C.describe(C.Operands[0]));
}

static std::optional<Value> perform(const FrameworkCall &C) {
  switch (C.Call.Target->Performs) {
  case Action::Foreign:
  case Action::Unlisted:
    return std::nullopt;
  case Action::Nothing:
    return C.Call.libraryResult();
  case Action::Rank:
  case Action::Size:
  case Action::Stride:
  case Action::Sizes:
  case Action::Strides:
  case Action::Count:
  case Action::Bytes:
  case Action::ItemSize:
  case Action::IsOnGpu:
  case Action::IsOnHost:
  case Action::IsPinned:
  case Action::IsContiguous:
  case Action::DeviceNumber:
  case Action::StreamHandle:
    return answer(C);
  case Action::Describe:
  case Action::Pin:
    return describeOperands(C);
  case Action::Data:
    return takeData(C);
  case Action::Access:
    return takeAccessor(C);
  case Action::Index:
    return index(C);
  case Action::Make:
  case Action::MakeLike:
    return make(C);
  case Action::Wrap:
    return wrap(C);
  case Action::Convert:
    return convert(C);
  case Action::Mirror:
    return makeMirror(C);
  case Action::Same:
    return same(C);
  case Action::Compact:
  case Action::Reshape:
  case Action::Transpose:
  case Action::Permute:
  case Action::Select:
  case Action::Narrow:
  case Action::AddAxis:
  case Action::Subview:
  case Action::Part:
    return takeView(C);
  case Action::Compute:
    return compute(C);
  case Action::Modify:
    return modify(C);
  case Action::Resize:
    return resize(C);
  case Action::DeepCopy:
    return deepCopy(C);
  case Action::CurrentStream:
  case Action::DefaultStream:
  case Action::NewStream:
  case Action::Switch:
  case Action::Wait:
    return steerStreams(C);
  case Action::Launch:
    return runPolicy(C);
  case Action::Nest:
  case Action::TeamRank:
  case Action::TeamSize:
  case Action::TeamBarrier:
  case Action::Scratch:
    return callTeam(C);
  }
  llvm_unreachable("an unknown action");
}

std::optional<Value> callFramework(const Invocation &Call) {
  const FrameworkCall C(Call);
  const bool IsFollowed = !Call.Source || !Call.Source->IsUnfollowed;
  for (const auto Run : {callSpecialMember, compare, perform})
    if (const std::optional<Value> Result = IsFollowed ? Run(C) : std::nullopt)
      return Result;
  handOverArrays(C);
  return std::nullopt;
}

} // namespace gputidy::flow
