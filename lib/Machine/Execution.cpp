#include "Machine/Execution.h"
#include "Model/Finding.h"

using namespace llvm;

namespace gputidy {

constexpr uint64_t StepsBetweenAsking = 1024;
constexpr Cause GivenUp = {Reason::Limit, "the time that the editor allows"};
constexpr Cause UnknownPointer = {Reason::OriginUnknown};

bool Execution::step() {
  if (M.Steps >= NextAsking) {
    NextAsking = M.Steps + StepsBetweenAsking;
    if (M.Out.ShouldStop && M.Out.ShouldStop())
      M.StoppedBy = &GivenUp;
  }
  if (++M.Steps > M.Options.Budget && !M.StoppedBy)
    M.StoppedBy = M.Out.keep(
        Cause{Reason::Limit, M.Out.text(counted(M.Options.Budget, "step") +
                                        " (the option gpu.Budget)")});
  if ((Nesting > MaxNesting || M.isFull()) && !M.StoppedBy)
    M.StoppedBy = M.isFull() ? &TooManyObjects : &TooDeep;
  M.Now.Alive &= !M.StoppedBy;
  return M.Now.Alive;
}

const Cause *Execution::limitOnCall(unsigned Depth, bool IsRecursive,
                                    uint64_t Weight, bool UsesGpu) const {
  if (IsRecursive || Depth > MaxCallDepth)
    return &TooManyCalls;
  // Half of the budget is kept for the entry point's own code.
  if (SparesBudget && (Weight > std::min(MaxWeight, M.Options.Budget / 100) ||
                       M.Steps > M.Options.Budget / 2))
    return &TooLarge;
  return !Device && !UsesGpu && Weight > MaxWeight ? &TooLarge : nullptr;
}

void Execution::poll() {
  if (Device)
    Device->poll();
  else
    M.wait({});
}

void Execution::missAccess(const Term *Address) {
  if (!Device)
    return;
  const Cause *Why = M.Out.Origins.behind(Address);
  Device->miss(Why ? Why : &UnknownPointer);
}

Object *Execution::allocate(Space Where, Family From, const ByteCount &Size,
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

void Execution::release(const Value &Address, Release Call) {
  const bool GetsEveryArm = getsEveryArm(Address.T, M.Now.Known);
  const bool IsGpuCall = isGpuFamily(Call.Takes);
  M.forEachPlace(Address.T, [&](Place Start) {
    Object &Block = *Start.In;
    Block.HasUnknownRelease |= M.isInDoubt(Block) || M.isLookedUp(Block);
    const bool IsCertain = GetsEveryArm && !Block.HasUnknownRelease;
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

uint64_t Execution::observe(Place Where, uint64_t Size, const Value *Stored,
                            function_ref<Mention()> Describe) {
  const bool MayBeUnset = Device && !Stored && !Device->Unset.empty();
  const bool IsEvent =
      Device ? Device->isShared(*Where.In) : M.isWatched(*Where.In);
  if (!MayBeUnset && !IsEvent)
    return 0;
  const Mention As = Describe();
  if (MayBeUnset)
    Device->checkSet(*Where.In, As.At, As.Text);
  if (!Device)
    M.touchOnHost(*Where.In,
                  {{Where.Offset, Size == 0 ? nullptr : Terms.constant(Size),
                    M.Now.Known, M.Within},
                   Stored != nullptr,
                   As.IsVolatile,
                   As.IsPointer},
                  As.At, As.Text);
  return Device && IsEvent ? Device->access(Where, Size, As.At, As.Text, Stored,
                                            As.IsPointer, As.IsVolatile)
                           : 0;
}

bool Execution::isContended(const Object &Target) const {
  return Device && Target.Where != Space::DeviceHeap &&
         Device->isShared(Target);
}

const Term *Execution::branchOn(const Term *Holds) {
  if (Device)
    for (Object *Block : M.nullableIn(Holds))
      Block->NullTested = true;
  return Holds;
}

} // namespace gputidy
