#include "Flow/Framework/Shapes.h"
#include "Api/Framework.h"

using namespace llvm;

namespace gputidy::flow {

constexpr int64_t MaxRank = 64;

const Term *unknownProperty(TermPool &Terms, const Term *Of, Property Wanted,
                            int64_t Axis) {
  using enum Property;
  Interval Bounds = Interval::atLeast(0);
  if (Wanted == OnGpu || Wanted == IsPinned || Wanted == IsContiguous)
    Bounds.High = 1;
  else if (Wanted == ItemSize)
    Bounds = {1, 16};
  else if (Wanted == Rank || Wanted == ElementType)
    Bounds.High = MaxRank;
  // As a member of an unknown object is: an input, and not a computed number.
  return Terms.opaque(opaque::Load,
                      {Of, Of, Terms.constant(Axis),
                       Terms.constant(-1 - to_underlying(Wanted))},
                      {Bounds});
}

void loseShape(TermPool &Terms, Description &Of) {
  Of.Sizes = Of.Strides = std::nullopt;
  Of.Shape = Of.Layout = Terms.symbol();
  Of.IsContiguous = unknownProperty(Terms, Of.Layout, Property::IsContiguous);
}

static Axes denseStrides(TermPool &Terms, const Axes &Sizes,
                         bool IsColumnMajor) {
  Axes Strides(Sizes.size());
  const Term *Step = Terms.constant(1);
  for (size_t Number = 0; Number < Sizes.size(); ++Number) {
    const size_t Axis = IsColumnMajor ? Number : Sizes.size() - 1 - Number;
    Strides[Axis] = Step;
    Step = Terms.multiply(Step, Sizes[Axis]);
  }
  return Strides;
}

void layOut(TermPool &Terms, Description &Of, const Axes &Sizes,
            bool IsColumnMajor) {
  Of.Sizes = Sizes;
  Of.Strides = denseStrides(Terms, Sizes, IsColumnMajor);
  Of.IsContiguous = Terms.boolean(true);
}

void layOut(TermPool &Terms, Description &Of, const Axes &Sizes,
            const Container &As) {
  Of.Sizes = Sizes;
  if (As.Laid != Container::Strided)
    layOut(Terms, Of, Sizes,
           As.Laid == Container::ColumnMajor ||
               (As.Laid == Container::BySide && isGpuMemory(Of.Where)));
}

bool holds(const Machine &M, const Term *Test) {
  return Test && M.known().proves(M.Terms.isTrue(Test));
}

const Term *rankOf(const Machine &M, const Description &Of) {
  return Of.Sizes ? M.Terms.constant(static_cast<int64_t>(Of.Sizes->size()))
                  : unknownProperty(M.Terms, Of.Shape, Property::Rank);
}

static Axes unknownAxes(TermPool &Terms, const Term *Of, Property Wanted,
                        int64_t Rank) {
  Axes All;
  for (int64_t Axis = 0; Axis < Rank; ++Axis)
    All.push_back(unknownProperty(Terms, Of, Wanted, Axis));
  return All;
}

std::optional<Axes> sizesOf(const Machine &M, const Description &Of) {
  if (Of.Sizes)
    return Of.Sizes;
  const Interval Rank = M.known().range(rankOf(M, Of));
  if (!Rank.isPoint())
    return std::nullopt;
  return unknownAxes(M.Terms, Of.Shape, Property::Size, Rank.Low);
}

std::optional<Axes> stridesOf(const Machine &M, const Description &Of) {
  const std::optional<Axes> Sizes = sizesOf(M, Of);
  if (Of.Strides || !Sizes)
    return Of.Strides;
  return holds(M, Of.IsContiguous)
             ? denseStrides(M.Terms, *Sizes, false)
             : unknownAxes(M.Terms, Of.Layout, Property::Stride,
                           static_cast<int64_t>(Sizes->size()));
}

std::optional<size_t> axisOf(const Term *Axis, size_t Rank) {
  if (!Axis->isConstant())
    return std::nullopt;
  const size_t Own = Axis->Constant + (Axis->Constant < 0 ? Rank : 0);
  return Own < Rank ? std::optional(Own) : std::nullopt;
}

/// Null if there is no such axis.
static const Term *along(TermPool &Terms, const Axes &All, int64_t Axis) {
  const std::optional<size_t> Own = axisOf(Terms.constant(Axis), All.size());
  return Own ? All[*Own] : nullptr;
}

const Term *sizeOf(const Machine &M, const Description &Of, int64_t Axis) {
  const std::optional<Axes> All = sizesOf(M, Of);
  return All ? along(M.Terms, *All, Axis)
             : unknownProperty(M.Terms, Of.Shape, Property::Size, Axis);
}

const Term *strideOf(const Machine &M, const Description &Of, int64_t Axis) {
  if (const std::optional<Axes> All = stridesOf(M, Of))
    return along(M.Terms, *All, Axis);
  return Axis == -1 && holds(M, Of.IsContiguous)
             ? M.Terms.constant(1)
             : unknownProperty(M.Terms, Of.Layout, Property::Stride, Axis);
}

const Term *countOf(const Machine &M, const Description &Of) {
  const std::optional<Axes> Sizes = sizesOf(M, Of);
  if (!Sizes)
    return unknownProperty(M.Terms, Of.Shape, Property::Count);
  const Term *Count = M.Terms.constant(1);
  for (const Term *Size : *Sizes)
    Count = M.Terms.multiply(Count, Size);
  return Count;
}

const Term *itemSizeOf(const Machine &M, const Description &Of) {
  if (Of.ItemSize)
    return Of.ItemSize;
  const Interval Number = M.known().range(M.known().resolve(Of.ElementType));
  if (const int64_t Bytes =
          Number.isPoint() ? api::sizeOfElementType(Number.Low) : 0)
    return M.Terms.constant(Bytes);
  const Term *Bytes =
      unknownProperty(M.Terms, Of.ElementType, Property::ItemSize);
  const Interval Range = M.known().range(Bytes);
  return Range.isPoint() ? M.Terms.constant(Range.Low) : Bytes;
}

Space spaceOf(const Machine &M, const Description &Of) {
  if (Of.Where != Space::Unknown || !Of.OnGpu)
    return Of.Where;
  if (holds(M, Of.OnGpu))
    return Space::Device;
  if (!holds(M, M.Terms.isZero(Of.OnGpu)))
    return Space::Unknown;
  if (holds(M, Of.IsPinned))
    return Space::Pinned;
  // What a caller has said to be on the host is rarely page-locked. What the
  // program itself may pin is unknown.
  return !Of.IsPinned || Of.IsPinned->isLoad() ||
                 holds(M, M.Terms.isZero(Of.IsPinned))
             ? Space::HostHeap
             : Space::Unknown;
}

void place(TermPool &Terms, Description &Of, Space Where) {
  Of.Where = Where;
  Of.OnGpu = Where == Space::Unknown ? Terms.symbol({{0, 1}})
                                     : Terms.boolean(isDeviceOnly(Where));
}

} // namespace gputidy::flow
