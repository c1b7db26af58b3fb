// What a program asks of a framework's objects.

#include "Flow/Framework/FrameworkCall.h"

using namespace llvm;

namespace gputidy::flow {

using api::Action;
using api::Meaning;

/// So many axes of an array of unknown rank can be read from a list.
constexpr int64_t ListedAxes = 8;

static const Term *along(const FrameworkCall &C, const Description &Array,
                         int64_t Axis, bool IsSize) {
  return (IsSize ? sizeOf : strideOf)(C.M, Array, Axis);
}

static Value listAxes(const FrameworkCall &C, const Description &Array,
                      bool IsSize) {
  Memory &Mem = C.Mem;
  const Term *Rank = rankOf(C.M, Array);
  const Value First = {
      C.M.Storage
          .create({.Where = C.M.Device ? Space::Private : Space::HostHeap},
                  Fresh::Unknown)
          ->Address};
  const auto Word = static_cast<int64_t>(Mem.CountLayout.Size);
  for (int64_t Axis = 0;
       Axis < std::min(C.M.known().range(Rank).High, ListedAxes); ++Axis)
    Mem.write(Mem.offset(First, Axis * Word), Mem.CountLayout,
              {along(C, Array, Axis, IsSize)});
  if (IsSize)
    C.All.Lists[First.T] = Array;
  Mem.write(C.Call.ResultAddress, Mem.AddressLayout, First);
  Mem.write(Mem.offset(C.Call.ResultAddress, Word), Mem.CountLayout, {Rank});
  return C.Call.ResultAddress;
}

/// Null if it is unknown.
static const Term *askArray(const FrameworkCall &C, const Description &Array) {
  const Action Asked = C.Call.Target->Performs;
  const Axes Numbers = C.numbers();
  switch (Asked) {
  case Action::Rank:
    return rankOf(C.M, Array);
  case Action::Size:
  case Action::Stride:
    return Numbers.size() == 1 && Numbers[0]->isConstant()
               ? along(C, Array, Numbers[0]->Constant, Asked == Action::Size)
               : nullptr;
  case Action::Count:
    return countOf(C.M, Array);
  case Action::Bytes:
    return C.Terms.multiply(countOf(C.M, Array), itemSizeOf(C.M, Array));
  case Action::IsContiguous:
    // An argument may name another order of the axes.
    return C.Operands.size() == 1 ? Array.IsContiguous : nullptr;
  default:
    return nullptr;
  }
}

static const Term *ask(const FrameworkCall &C, const Description &Subject) {
  switch (C.Call.Target->Performs) {
  case Action::ItemSize:
    return Subject.ElementType || Subject.ItemSize ? itemSizeOf(C.M, Subject)
                                                   : nullptr;
  case Action::IsOnGpu:
    return Subject.OnGpu;
  case Action::IsOnHost:
    return Subject.OnGpu ? C.Terms.isZero(Subject.OnGpu) : nullptr;
  case Action::IsPinned:
    return Subject.IsPinned;
  case Action::DeviceNumber:
    return Subject.OnGpu && Subject.OnGpu->is(0) ? C.Terms.constant(-1)
                                                 : Subject.Device;
  case Action::StreamHandle:
    return Subject.Stream;
  default:
    return Subject.Data ? askArray(C, Subject) : nullptr;
  }
}

std::optional<Value> answer(const FrameworkCall &C) {
  const Action Asked = C.Call.Target->Performs;
  if (C.Operands.empty() && Asked == Action::DeviceNumber &&
      C.M.Gpu.deviceNumber())
    return Value{C.M.Gpu.deviceNumber()};
  if (C.Operands.empty() || (!C.Operands[0].isDescribed() &&
                             C.Operands[0].meaning() != Meaning::ElementType))
    return std::nullopt;
  const Description Subject = C.Operands[0].isDescribed()
                                  ? C.describe(C.Operands[0])
                                  : Description{C.attributes(C.Operands)};
  if ((Asked == Action::Sizes || Asked == Action::Strides) && Subject.Data &&
      C.Call.ResultAddress.T)
    return listAxes(C, Subject, Asked == Action::Sizes);
  if (C.result().isAggregate() || C.result().Is == Type::Void ||
      C.Call.Target->Result->isReference())
    return std::nullopt;
  const Term *Answer = ask(C, Subject);
  if (!Answer)
    return C.Call.result();
  if (const Spelling *As = C.Operands[0].Written;
      As && Answer->isLoad() && Asked >= Action::Size &&
      Asked <= Action::Count && !As->Root.empty())
    TermPool::name(
        Answer,
        C.M.Out.text(
            As->Root + "." + C.Call.Target->Name.rsplit("::").second + "(" +
            (C.numbers().empty() ? ""
                                 : std::to_string(C.numbers()[0]->Constant)) +
            ")"));
  return Value{.T = Answer,
               .HasUnit = Asked == Action::Bytes || Asked == Action::ItemSize};
}

std::optional<Value> describeOperands(const FrameworkCall &C) {
  const Type &T = C.result();
  const Meaning Is = api::meaningOf(T.Layout->Name);
  if (T.isFrameworkArray() || C.Operands.empty())
    return std::nullopt;
  Description Result = {C.attributes(C.Operands, /*NumbersAreDevices=*/true)};
  if (C.Call.Target->Performs == Action::Pin &&
      C.Operands.back().Of->Is == Type::Bool)
    Result.IsPinned = C.Terms.isTrue(C.Operands.back().Is.T);
  if (T.Class && (T.container() || Is == Meaning::Optional))
    return C.yield(Result);
  const Term *Answer = Is == Meaning::DeviceKind ? Result.OnGpu : nullptr;
  if (Is == Meaning::ElementType)
    Answer = Result.ElementType;
  return Answer ? Value{Answer} : C.Call.result();
}

std::optional<Value> compare(const FrameworkCall &C) {
  const std::optional<Operator> Op = C.Call.Target->Compares;
  if (!Op || C.result().Is != Type::Bool || C.Operands.size() != 2)
    return std::nullopt;
  if (none_of(C.Operands,
              [](const Given &Next) { return Next.isDescribed(); }) ||
      (Op != Operator::Equal && Op != Operator::NotEqual))
    return C.Operands[0].Of->is(api::Shape::View) ||
                   C.Operands[1].Of->is(api::Shape::View)
               ? std::optional(C.Call.result())
               : std::nullopt;
  const Attributes A = C.attributes(C.Operands[0]);
  const Attributes B = C.attributes(C.Operands[1]);
  SmallVector<const Term *> Tests;
  // Facts do not carry a value from one side of an equation to the other.
  auto Known = [&](const Term *T) {
    if (const std::optional<bool> Holds =
            T->isBoolean() ? C.M.known().decide(T) : std::nullopt)
      return C.Terms.boolean(*Holds);
    const Interval Range = C.M.known().range(T);
    return Range.isPoint() ? C.Terms.constant(Range.Low) : T;
  };
  for (const auto Field :
       {&Attributes::OnGpu, &Attributes::ElementType, &Attributes::Stream})
    if (A.*Field && B.*Field)
      Tests.push_back(C.Terms.equal(Known(A.*Field), Known(B.*Field)));
  if (A.Device != B.Device || Tests.empty())
    Tests.push_back(C.Terms.symbol({{0, 1}}));
  const Term *AreEqual = C.Terms.all(Tests);
  return Value{Op == Operator::Equal ? AreEqual : C.Terms.negate(AreEqual)};
}

} // namespace gputidy::flow
