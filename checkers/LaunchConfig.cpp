// A launch that the GPU refuses, or that gives a kernel too little shared
// memory.

#include "Checks.h"
#include "Model/Bounds.h"
#include "Model/Limits.h"
#include "Model/Search.h"

namespace gputidy {

namespace {

struct LaunchLimits {
  int64_t Sizes[6];
  /// The most that any GPU gives one block, on request.
  int64_t SharedBytes;
};

} // namespace

constexpr int64_t MaxInt = 2147483647;
constexpr LaunchLimits OfCuda = {{1024, 1024, 64, MaxInt, 65535, 65535},
                                 MaxSharedBytes};
constexpr LaunchLimits OfHip = {{1024, 1024, 1024, MaxInt, MaxInt, MaxInt},
                                160 << 10};

/// As in `if (n <= limit) k<<<1, n>>>()`, where the limit is not known.
static bool isBelowUnknown(const Term *Size, const Facts &Known) {
  return Size->isConstant() &&
         llvm::any_of(leavesOf(Known.latest()), [&](const Term *Leaf) {
           return Leaf->isLoad() && Known.range(Leaf).Low >= Size->Constant &&
                  Size->Constant > MaxThreads;
         });
}

static std::string faultOf(const Launch &Config, const LaunchLimits &Limits) {
  const auto &[MaxSizes, MaxBytes] = Limits;
  const Facts &Known = Config.Of->Known;
  Interval Threads = Interval::exactly(1);
  for (const auto [Axis, Size] : llvm::enumerate(Config.Sizes)) {
    const Interval Range = Known.range(Known.resolve(Size));
    const std::string Name =
        std::string(Axis < 3 ? "the block's " : "the grid's ") +
        "xyz"[Axis % 3] + " size is ";
    if (Size->is(0))
      return Name + "0";
    if (Axis < 3 && isBelowUnknown(Size, Known))
      return "";
    if (Range.Low > MaxSizes[Axis])
      return Name + grouped(Range.Low) + ", but the limit is " +
             grouped(MaxSizes[Axis]);
    if (const Term *Resolved = Known.resolve(Size);
        Resolved->addend() == 0 && Resolved->stride() > MaxSizes[Axis])
      return Name + "a multiple of " + grouped(Resolved->stride()) +
             ", but the limit is " + grouped(MaxSizes[Axis]);
    if (Axis < 3)
      Threads = Threads * Interval::exactly(std::max<int64_t>(Range.Low, 1));
  }
  if (Threads.Low > MaxThreads)
    return "a block has " + grouped(Threads.Low) +
           " threads, but the limit is " + grouped(MaxThreads);
  if (const int64_t Bytes = Known.range(Config.Of->SharedBytes).Low;
      Bytes > MaxBytes)
    return "it asks for " + roundedSize(Bytes) +
           " of shared memory, but no GPU has more than " +
           roundedSize(MaxBytes);
  return "";
}

static void addShared(Findings &Out, const DeviceAccess &Access,
                      const std::string &Amount) {
  const Region &In = *Access.In;
  const Object &Array = *Access.Where.In;
  Out.add(In.At, In.Name + " is launched with " + Amount)
      .calls(In.At)
      .note(Access.At.Loc, nameOf(Array) + " is used here")
      .origin(Array)
      .explains(Array, Topic::Size);
}

void checkLaunchConfig(const Trace &Run, const Settings & /*Options*/,
                       Findings &Out) {
  for (const Launch &Config : Run.all<Launch>())
    if (const std::string Fault =
            faultOf(Config, Run.Source.IsHip ? OfHip : OfCuda);
        !Fault.empty()) {
      Finding &Found =
          Out.add(Config.Of->At, Config.Of->Name + " does not start: " + Fault)
              .calls(Config.Of->At);
      for (const Overreach &Use : findOverreaches(Run))
        if (Use.OnDevice && Use.OnDevice->In == Config.Of)
          Found.explains(Use.At);
    }

  for (const DeviceAccess &Access : Run.all<DeviceAccess>())
    if (Access.Where.In->IsDynamicShared && Access.In->SharedBytes &&
        Access.In->SharedBytes->is(0))
      addShared(
          Out, Access,
          "no dynamic shared memory; give its size as the third argument");
  for (const Overreach &Use : findOverreaches(Run))
    if (Use.Past == Overreach::DynamicShared && Use.By.End > 0)
      addShared(Out, *Use.OnDevice,
                counted(Use.By.Limit, "byte") +
                    " of dynamic shared memory, but uses " +
                    grouped(Use.By.End) + Use.By.When);
}

} // namespace gputidy
