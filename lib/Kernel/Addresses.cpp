#include "Kernel/Addresses.h"
#include "Kernel/Guesses.h"
#include "Model/Question.h"
#include "Model/Threads.h"

using namespace llvm;

namespace gputidy {

std::optional<Example> findOverflow(const Trace &Run,
                                    const DeviceAccess &Access) {
  const Region &In = *Access.In;
  const Wraparound &Step = *Access.Wraps;
  TermPool &Terms = Run.terms();
  if (Access.Known.range(Step.Exact).High <= Step.Limit)
    return std::nullopt;
  // A check that lets a size pass 32 bits shows that it is meant to. So do
  // checks that let the sizes of an array multiply to that.
  const int64_t MostBytes = Access.Memory.Size
                                ? In.Known.range(Access.Memory.Size).High
                                : Interval::Max;
  const bool IsLarge =
      Access.Where.In->IsArray && MostBytes != Interval::Max &&
      Access.Size != 0 &&
      MostBytes / static_cast<int64_t>(Access.Size) > maxIntN(32);
  auto Sizes = [&](const Term *Leaf) -> std::optional<int64_t> {
    const Interval Range = In.Known.range(Leaf);
    if (Leaf->Varies != 0 ||
        (!Range.isPoint() && ((Range.High <= maxIntN(32) && !IsLarge) ||
                              Range.High == Leaf->Bounds.High)))
      return std::nullopt;
    return Range.High;
  };
  const Term *Size = Access.Memory.Size;
  Question Is(Terms, Question::Sure, Sizes);
  // Data may pick any element, but only of those that are there.
  Is.AllowsData = Size && Size->isConstant() && !Step.HasWrapped &&
                  Access.Known.range(Step.Exact).High != Interval::Max;
  Is.enter(In.Repeats);
  Is.enter(Access.Within);
  Is.pass(Access.Guards, Access.Within);
  const Term *Exact = Is(Step.Exact);
  Is.require(Terms.less(Terms.constant(Step.Limit), Exact));
  if (Size && Size->isConstant())
    Is.require(
        Terms.less(Step.HasWrapped ? Exact : Is(Access.Where.Offset), Size));
  const Answer Found = Is.ask(Run.solver(), payerOf(In));
  if (Found.Is != Answer::Yes)
    return std::nullopt;
  return Example{
      describeThread(In, Access.Within,
                     Question::countersOf(Is.thread(), Found.Witness)),
      valueIn(Exact, Found.Witness), ""};
}

static std::optional<Example>
findOffset(const Trace &Run, const DeviceAccess &Access, bool IsAligned) {
  const Region &In = *Access.In;
  TermPool &Terms = Run.terms();
  Guesses Sizes(In, Guesses::Round);
  Question Is(Terms, Question::Sure, Sizes);
  Is.AllowsData = Access.Where.Offset->isConstant();
  Is.enter(In.Repeats);
  Is.enter(Access.Within);
  Is.pass(Access.Guards, Access.Within);
  const Term *Offset = Is(Access.Where.Offset);
  const Term *Fits =
      Terms.isZero(Terms.remainder(Offset, Terms.constant(Access.Alignment)));
  Is.require(IsAligned ? Fits : Terms.negate(Fits));
  Is.require(Terms.negate(Terms.isNegative(Offset)));
  const Answer Found =
      Sizes.areAllowed() ? Is.ask(Run.solver(), payerOf(In)) : Answer();
  if (Found.Is != Answer::Yes)
    return std::nullopt;
  return Example{
      describeThread(In, Access.Within,
                     Question::countersOf(Is.thread(), Found.Witness)),
      valueIn(Offset, Found.Witness), Sizes.describe(Access.Where.Offset)};
}

std::optional<Example> findMisalignment(const Trace &Run,
                                        const DeviceAccess &Access) {
  const int64_t Alignment = Access.Alignment;
  const Term *Offset = Access.Where.Offset;
  if (Alignment <= 1 || Access.Size == 0 ||
      (Offset->stride() % Alignment == 0 && Offset->addend() % Alignment == 0))
    return std::nullopt;
  // An unknown may be just what aligns it.
  for (const Operand &Part : Offset->summands())
    if (Part.Factor % Alignment != 0 &&
        any_of(leavesOf(Part.Value), [&](const Term *Leaf) {
          return !isCounter(Leaf, Access.Within) &&
                 !isCounter(Leaf, Access.In->Repeats) &&
                 !Access.Known.range(Leaf).isPoint();
        }))
      return std::nullopt;
  // A test of a flag may stand for one of the address.
  if (dependsOnFlag(Access.Guards, Access.Within))
    return std::nullopt;
  // Wherever another object starts, two offsets that differ so cannot both fit.
  const Object &Target = *Access.Where.In;
  if ((Target.Like || !isGpuMemory(Target.Where)) &&
      !findOffset(Run, Access, true))
    return std::nullopt;
  return findOffset(Run, Access, false);
}

bool isReached(const Trace &Run, const ThreadPosition &Where) {
  if (dependsOnFlag(Where.Guards, Where.Within))
    return false;
  return all_of(
      std::array{Guesses::Odd, Guesses::Round}, [&](Guesses::Trial Kind) {
        Guesses Sizes(*Where.In, Kind);
        Question Is(Run.terms(), Question::Sure, Sizes);
        Is.enter(Where.Within);
        Is.pass(Where.Guards, Where.Within);
        return Is.ask(Run.solver(), payerOf(*Where.In)).Is == Answer::Yes;
      });
}

} // namespace gputidy
