// An index or a byte count that does not fit in the 32 bits it is computed in.

#include "Checks.h"
#include "Kernel/Addresses.h"
#include "Kernel/Wording.h"

namespace gputidy {

static std::string describeLimit(const Wraparound &Step) {
  return std::string(Step.By == Wraparound::Narrowing ? " is narrowed to"
                                                      : " is computed in") +
         " 32 bits, which hold at most " + grouped(Step.Limit);
}

static void checkSize(const Site &At, const ByteCount &Size,
                      const Object *Block, Findings &Out) {
  if (!Size.Wraps || !Size.Wraps->Exact->isConstant())
    return;
  const Wraparound &Step = *Size.Wraps;
  Finding &Found =
      Out.add(Step.At, "this size is " + grouped(Step.Exact->Constant) +
                           ", but" + describeLimit(Step) + "; use 'size_t'");
  if (!Size.Range.contains({Step.At.Loc, Step.At.Loc}))
    Found.note(At.Loc, "it is used here");
  Found.calls(At).explains(At);
  if (Block)
    Found.explains(*Block, Topic::Size);
}

/// A count of a block's elements that a kernel gets in 32 bits, where the
/// program's constants or its checks let it have more.
static void checkArguments(const Trace &Run, Findings &Out) {
  for (const auto &[In, Step, Parameter] : Run.all<WrappedArgument>()) {
    const int64_t Most = In->Known.range(Step->Exact).High;
    if (Most <= Step->Limit ||
        (!Step->Exact->isConstant() && Most == Step->Exact->Bounds.High))
      continue;
    const auto *Counted =
        llvm::find_if(Run.all<Allocation>(), [&](const Allocation &Call) {
          const Scale *Scaled = Call.Size.Scaled;
          return Call.Block->ServesGpu &&
                 Call.Size.Bytes ==
                     Run.terms().multiply(
                         Step->Exact,
                         Scaled && Scaled->By ? Scaled->By->Of->Size : 1);
        });
    if (Counted != Run.all<Allocation>().end())
      Out.add(Step->At, quoted(Parameter) + " of " + In->Name +
                            (Step->Exact->isConstant() ? " is " : " may be ") +
                            grouped(Most) + ", but" + describeLimit(*Step) +
                            "; use 'size_t'")
          .note(In->At.Loc, "it is launched here")
          .origin(*Counted->Block)
          .about(*Counted->Block, Topic::Size);
  }
}

void checkIndexOverflow(const Trace &Run, const Settings & /*Options*/,
                        Findings &Out) {
  for (const Allocation &Call : Run.all<Allocation>())
    if (Call.Block->ServesGpu)
      checkSize(Call.At, Call.Size, Call.Block, Out);
  for (const Transfer &Copy : Run.all<Transfer>())
    if (Copy.servesGpu())
      checkSize(Copy.At, Copy.Size, nullptr, Out);
  checkArguments(Run, Out);

  for (const DeviceAccess &Access : Run.all<DeviceAccess>()) {
    if (!Access.Wraps)
      continue;
    const Wraparound &Step = *Access.Wraps;
    const std::optional<Example> Shown = Step.By == Wraparound::Widening
                                             ? std::nullopt
                                             : findOverflow(Run, Access);
    // With no sign that the sizes get that large, it only might go wrong.
    if (!Shown && (Step.By == Wraparound::Arithmetic ||
                   Access.Known.range(Step.Exact).High != Interval::Max))
      continue;
    Finding &Found = Out.add(
        Step.At, "this index of " + nameOf(Access) +
                     (Shown ? " is " + grouped(Shown->Value) +
                                  (Shown->Thread.empty() ? "" : " in ") +
                                  Shown->Thread + ", but"
                            : "") +
                     describeLimit(Step) + "; compute it in 64 bits");
    addLaunch(Found.note(Access.At.Loc, "it is used here"), Access.At,
              *Access.In)
        .strictIf(!Shown);
    if (Shown)
      Found.about(*Access.Where.In, Topic::Size);
  }
}

} // namespace gputidy
