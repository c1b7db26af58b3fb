// Host mirrors of arrays, and the copies between the two.

#include "Flow/Framework/FrameworkCall.h"
#include "Machine/PresentTable.h"

using namespace llvm;

namespace gputidy::flow {

/// The block of an array that has all of it; else null.
static Object *wholeBlock(const FrameworkCall &C, const Description &Array) {
  return Array.IsWhole ? C.M.Storage.locate(Array.Data).In : nullptr;
}

std::optional<Value> makeMirror(const FrameworkCall &C) {
  Machine &M = C.M;
  const SmallVector<Description, 2> Arrays = C.arrays();
  if (Arrays.size() != 1 || !Arrays[0].Sizes || !Arrays[0].ItemSize || M.Device)
    return std::nullopt;
  const Description &Old = Arrays[0];
  std::optional<Space> Named;
  for (const Given &Next : C.Operands)
    if (Next.Of->isFrameworkArray())
      expose(C, Old, Next.Of->container()->Item, Next.Written);
    else if (Next.Of->Side)
      Named = Next.Of->Side;
  Space Where = Named.value_or(Space::HostHeap);
  if (C.has(api::Fills))
    M.Order.wait({});
  if (!C.has(api::Copies) && Old.Where != Space::Unknown &&
      (Old.Where == Where || (!Named && !isDeviceOnly(Old.Where))))
    return C.yield(Old);
  const bool MayBeSame = !C.has(api::Copies) && (Old.Where == Space::Unknown ||
                                                 Where == Space::Unknown);
  if (MayBeSame) {
    loseBlock(M, Old);
    Where = Space::Unknown;
  }
  Description New = Old;
  place(C.Terms, New, Where);
  if (!holds(M, Old.IsContiguous))
    layOut(C.Terms, New, *Old.Sizes);
  Object &Mirror =
      allocate(C, New, MayBeSame ? Made::PerhapsShared : Made::Filled);
  Mirror.ServesGpu |= isGpuMemory(Old.Where);
  // A mirror that is always a copy may be meant to differ.
  if (Object *Array = wholeBlock(C, Old); Array && isDeviceOnly(Old.Where) &&
                                          isPageable(Where) &&
                                          !C.has(api::Copies)) {
    const Site *Changed =
        Array->isBlock() && !Array->Like ? nullptr : &Mirror.Origin;
    if (Array->FilledAt.Loc.isValid())
      Changed = &Array->FilledAt;
    PresentTable(M, std::nullopt)
        .addMirror(*Array, Mirror, C.has(api::Fills) ? nullptr : Changed);
  }
  return C.yield(New);
}

std::optional<Value> deepCopy(const FrameworkCall &C) {
  Machine &M = C.M;
  if (M.Device || C.Operands.size() < 2 || C.arrays().empty())
    return std::nullopt;
  M.Order.wait({});
  PresentTable Table(M, std::nullopt);
  const Given &To = C.Operands.end()[-2];
  const Given &From = C.Operands.back();
  const std::optional<Description> Source =
      From.Of->isFrameworkArray() ? std::optional(C.describe(From))
                                  : std::nullopt;
  const auto Read =
      Source ? M.Storage.targets(Source->Data) : SmallVector<Object *>();
  for (Object *Block : Read) {
    M.Life.checkAlive(*Block, C.Call.At, FreedUse::ByArray);
    // Its values have been put to use.
    if (!Block->MirrorOf)
      continue;
    Table.refreshMirror(*Block);
    M.record(HostAccess{.At = C.Call.At,
                        .In = Block,
                        .Memory = {},
                        .Covered = {C.Terms.constant(0), nullptr, M.known()},
                        .Writes = false,
                        .Text = "",
                        .Function = C.Call.Target->Name,
                        .Time = M.Out.tick()});
  }
  if (!To.Of->isFrameworkArray()) {
    C.Mem.forget(C.Call.Arguments[*To.Index], C.Mem.sizeOf(*To.Of));
    return C.Call.result();
  }
  const Description Target = C.describe(To);
  const bool IsZero = !Source && (From.Is.T->is(0) || From.Is.T->real() == 0.0);
  overwrite(M, Target);
  for (Object *Block : M.Storage.targets(Target.Data)) {
    M.Life.checkAlive(*Block, C.Call.At, FreedUse::ByArray);
    Block->ServesGpu |= Source && isGpuMemory(Source->Where);
    if (!IsZero)
      Block->FilledAt = C.Call.At;
    const bool IsFromMirror = Source && (Source->Where == Space::Unknown ||
                                         is_contained(Read, Block->Mirror));
    if (Block->MirrorOf)
      Table.refreshMirror(*Block);
    else if (Block->Mirror)
      Table.refreshMirror(*Block->Mirror,
                          !IsFromMirror && !IsZero &&
                                  Block == wholeBlock(C, Target) &&
                                  (!Source || isDeviceOnly(Source->Where))
                              ? &C.Call.At
                              : nullptr);
  }
  return C.Call.result();
}

} // namespace gputidy::flow
