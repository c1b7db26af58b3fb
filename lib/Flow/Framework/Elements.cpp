// How a program gets at the elements of a framework's arrays.

#include "Flow/Framework/FrameworkCall.h"
#include "Machine/Descriptions.h"

using namespace llvm;

namespace gputidy::flow {

/// Records what the program takes for granted of its caller's array.
static void noteForeign(const FrameworkCall &C, const Description &Array,
                        bool NeedsNoGaps) {
  Machine &M = C.M;
  const Object *Block = M.Storage.locate(Array.Data).In;
  if (const auto Found = C.All.Blocks.find(Block);
      Found != C.All.Blocks.end() && Found->second.IsFromCaller)
    M.record(ForeignArray{C.Call.At, Block, !holds(M, Array.OnGpu),
                          NeedsNoGaps && !holds(M, Array.IsContiguous)});
}

std::optional<Value> takeData(const FrameworkCall &C) {
  if (!C.hasArraySubject())
    return std::nullopt;
  const Description Array = C.describe(C.Operands[0]);
  if (C.result().isFrameworkArray())
    return C.yield(Array);
  if (!C.result().isPointer())
    return std::nullopt;
  const Type &Item = *C.result().Inner;
  expose(C, Array, &Item, C.Operands[0].Written);
  noteForeign(C, Array, /*NeedsNoGaps=*/true);
  return Value{Array.Data};
}

std::optional<Value> takeAccessor(const FrameworkCall &C) {
  const Container *Class = C.result().container();
  if (!C.hasArraySubject() || !Class || !Class->Extents)
    return std::nullopt;
  Description Array = C.describe(C.Operands[0]);
  // The framework checks the rank.
  C.M.Path.assume(C.Terms.equal(
      rankOf(C.M, Array),
      C.Terms.constant(static_cast<int64_t>(Class->Extents->size()))));
  Array.Strides = stridesOf(C.M, Array);
  Array.Sizes = sizesOf(C.M, Array);
  expose(C, Array, Class->Item, C.Operands[0].Written);
  noteForeign(C, Array, /*NeedsNoGaps=*/false);
  Array.ItemSize = C.Mem.sizeOf(*Class->Item);
  return C.yield(Array);
}

void observeIndex(const FrameworkCall &C, const Description &Array, size_t Axis,
                  const Term *Index) {
  Machine &M = C.M;
  const Type *Item = C.Operands[0].Of->container()->Item;
  const Spelling *As = C.Operands[0].Written;
  const Term *Bytes = Item ? C.Mem.sizeOf(*Item) : nullptr;
  const Object *Block = M.Storage.locate(Array.Data).In;
  if (!Bytes || !As || !Block || !Array.Sizes || C.Mem.Here.IsOnEitherSide)
    return;
  const Region *In = M.Device ? &M.Device->region() : nullptr;
  // An accessor gives up one axis at a time.
  const auto Whole = C.All.Blocks.find(Block);
  const std::optional<Axes> All =
      C.Operands[0].Of->is(api::Shape::Accessor) && Whole != C.All.Blocks.end()
          ? sizesOf(M, Whole->second.Whole)
          : Array.Sizes;
  const size_t Rank = std::max(All ? All->size() : 0, Array.Sizes->size());
  M.record(ElementAccess{
      M.site(C.Call.At.Range),
      In,
      As->Root,
      Block,
      {C.Terms.multiply(Index, Bytes), Bytes, M.known(), M.Within,
       In ? In->Repeats : nullptr},
      C.Terms.multiply((*Array.Sizes)[Axis], Bytes),
      Item->Layout,
      Rank > 1 ? std::optional<unsigned>(Rank - Array.Sizes->size() + Axis)
               : std::nullopt});
}

/// An index past an extent that is out of sight would seem to be another row's
/// element, so there it is unknown.
static const Term *inRow(const FrameworkCall &C, const Term *Index,
                         const Term *Size, const Axes &Strides) {
  if (!C.M.Device || !Size->isLoad() ||
      none_of(Strides,
              [&](const Term *Next) { return Next->mentions(Size); }) ||
      holds(C.M, C.Terms.less(Index, Size)))
    return Index;
  return C.Terms.choice(C.Terms.less(Index, Size), Index,
                        C.Terms.symbol({Interval::atLeast(0), C.M.Foreign}));
}

std::optional<Value> index(const FrameworkCall &C) {
  const Type &Result = *C.Call.Target->Result;
  if (!C.hasArraySubject() ||
      !all_of(drop_begin(C.Operands),
              [](const Given &Next) { return Next.Of->isIntegerOrEnum(); }))
    return std::nullopt;
  Description Array = C.describe(C.Operands[0]);
  if (Result.isFrameworkArray() && !Result.isReference() &&
      C.Operands.size() == 2 &&
      Result.is(C.Operands[0].Of->container()->Row->Is) &&
      (Result.is(api::Shape::Accessor) || !Result.container()->Item)) {
    if (Array.Sizes && !Array.Sizes->empty())
      observeIndex(C, Array, 0, C.Operands[1].Is.T);
    return C.yield(select(C, Array, 0, C.Operands[1].Is.T));
  }
  const std::optional<Axes> Strides = stridesOf(C.M, Array);
  if (!Strides || Strides->size() >= C.Operands.size() ||
      (!Result.isReference() && !Result.isArithmetic()))
    return std::nullopt;
  expose(C, Array, &Result.value(), C.Operands[0].Written);
  Value Address = {Array.Data};
  for (const auto [Axis, Stride] : enumerate(*Strides)) {
    const Value &Index = C.Operands[Axis + 1].Is;
    observeIndex(C, Array, Axis, Index.T);
    const Term *Own = inRow(
        C, Index.T, sizeOf(C.M, Array, static_cast<int64_t>(Axis)), *Strides);
    Address =
        C.Mem.offset(Address, C.Terms.multiply(Own, Stride), Result.value());
    if (Index.Wraps)
      Address.Wraps = Index.Wraps;
  }
  return Result.isReference()
             ? Address
             : C.Mem.read(Address, *Result.Layout, C.Operands[0].Written);
}

} // namespace gputidy::flow
