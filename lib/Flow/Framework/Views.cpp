// Other views of the elements of an array.

#include "Flow/Framework/FrameworkCall.h"

using namespace llvm;

namespace gputidy::flow {

using api::Action;

/// Some of the elements, of which nothing is known.
static Description anyPart(const FrameworkCall &C, Description Array) {
  for (Object *Block : C.M.Storage.targets(Array.Data))
    Block->FilledUnseen = true;
  Array.Data = C.Terms.add(Array.Data,
                           C.Terms.symbol({Interval::atLeast(0), C.M.Foreign}));
  Array.IsWhole = false;
  loseShape(C.Terms, Array);
  return Array;
}

/// Spells out its sizes and strides. False if its rank is unknown.
static bool spellOut(const FrameworkCall &C, Description &Array) {
  Array.Strides = stridesOf(C.M, Array);
  Array.Sizes = sizesOf(C.M, Array);
  return Array.Sizes.has_value();
}

/// Leaves out the elements before an index.
static void advance(const FrameworkCall &C, Description &Array, size_t Axis,
                    const Term *Index) {
  if (Index->Bounds.High < 0 && !Array.ItemSize)
    Index = C.Terms.add(Index, (*Array.Sizes)[Axis]);
  Array.Data = C.Terms.add(
      Array.Data,
      C.Terms.multiply(C.Terms.multiply(Index, (*Array.Strides)[Axis]),
                       itemSizeOf(C.M, Array)));
  Array.IsWhole = false;
  if (Axis != 0 || Array.ItemSize)
    Array.IsContiguous = C.Terms.symbol({{0, 1}});
}

Description select(const FrameworkCall &C, Description Array, size_t Axis,
                   const Term *Index) {
  if (!spellOut(C, Array) || Axis >= Array.Sizes->size())
    return anyPart(C, Array);
  advance(C, Array, Axis, Index);
  Array.Sizes->erase(Array.Sizes->begin() + Axis);
  Array.Strides->erase(Array.Strides->begin() + Axis);
  return Array;
}

static void narrow(const FrameworkCall &C, Description &Array, size_t Axis,
                   const Term *First, const Term *Count) {
  advance(C, Array, Axis, First);
  (*Array.Sizes)[Axis] = Count;
}

static std::optional<Description> subview(const FrameworkCall &C,
                                          Description Array) {
  if (!spellOut(C, Array) || Array.Sizes->size() + 1 != C.Operands.size())
    return std::nullopt;
  for (size_t Axis = Array.Sizes->size(); Axis-- > 0;) {
    const Given &Part = C.Operands[Axis + 1];
    const std::optional<Axes> Ends =
        Part.meaning() == api::Meaning::Range ? C.list(Part) : std::nullopt;
    if (Part.Of->isIntegerOrEnum())
      Array = select(C, Array, Axis, Part.Is.T);
    else if (Ends && Ends->size() == 2)
      narrow(C, Array, Axis, Ends->front(),
             C.Terms.subtract(Ends->back(), Ends->front()));
    else if (Part.meaning() != api::Meaning::WholeAxis)
      return std::nullopt;
  }
  return Array;
}

static std::optional<Description> reshape(const FrameworkCall &C,
                                          Description Array) {
  if (C.Operands.size() != 2)
    return std::nullopt;
  const Given &Shape = C.Operands[1];
  if (!Shape.Of->isFrameworkArray() && !Shape.Of->is(api::Shape::View))
    return std::nullopt;
  const Term *Count = countOf(C.M, Array);
  if (C.has(api::Copies))
    Array = compact(C, Array);
  const Term *IsContiguous = Array.IsContiguous;
  loseShape(C.Terms, Array);
  Array.IsContiguous =
      IsContiguous && !IsContiguous->is(0) ? IsContiguous : Array.IsContiguous;
  if (Shape.Of->isFrameworkArray()) {
    const Description Other = C.describe(Shape);
    Array.Sizes = Other.Sizes;
    Array.Shape = Other.Shape;
    return Array;
  }
  Array.Sizes = C.list(Shape);
  if (!Array.Sizes)
    return Array;
  // One size may be left to be worked out.
  if (const auto *Open = find(*Array.Sizes, C.Terms.constant(-1));
      Open != Array.Sizes->end()) {
    const Term *Others = C.Terms.multiply(countOf(C.M, Array), -1);
    const Term *Exact = C.Terms.divideExactly(Count, Others);
    (*Array.Sizes)[Open - Array.Sizes->begin()] =
        Exact ? Exact : C.Terms.symbol({Interval::atLeast(0)});
  }
  return Array;
}

static std::optional<Description>
permute(const FrameworkCall &C, Description Array, const Axes &Order) {
  const Description Old = Array;
  if (Order.size() != Old.Sizes->size())
    return std::nullopt;
  size_t Moved = 0;
  for (const auto [Axis, From] : enumerate(Order)) {
    const std::optional<size_t> Source = axisOf(From, Order.size());
    if (!Source)
      return std::nullopt;
    (*Array.Sizes)[Axis] = (*Old.Sizes)[*Source];
    (*Array.Strides)[Axis] = (*Old.Strides)[*Source];
    Moved += *Source != Axis ? 1 : 0;
  }
  if (Moved > 0)
    Array.IsContiguous = holds(C.M, Old.IsContiguous) &&
                                 !is_contained(*Old.Sizes, C.Terms.constant(1))
                             ? C.Terms.boolean(false)
                             : C.Terms.symbol({{0, 1}});
  return Array;
}

static std::optional<Description> transpose(const FrameworkCall &C,
                                            const Description &Array) {
  Axes Order;
  for (size_t Axis = 0; Axis < Array.Sizes->size(); ++Axis)
    Order.push_back(C.Terms.constant(static_cast<int64_t>(Axis)));
  const Axes Named = C.numbers().empty() ? Order : C.numbers();
  const std::optional<size_t> A =
      Named.size() == 2 ? axisOf(Named[0], Order.size()) : std::nullopt;
  const std::optional<size_t> B =
      A ? axisOf(Named[1], Order.size()) : std::nullopt;
  if (!B)
    return std::nullopt;
  std::swap(Order[*A], Order[*B]);
  return permute(C, Array, Order);
}

/// The views that need the sizes and strides.
static std::optional<Description> rearrange(const FrameworkCall &C,
                                            Description Array) {
  const Action Does = C.Call.Target->Performs;
  if (Does == Action::Transpose)
    return transpose(C, Array);
  if (Does == Action::Permute)
    return permute(C, Array, C.list(C.Operands.back()).value_or(Axes()));
  const Axes Numbers = C.numbers();
  const std::optional<size_t> Axis =
      Numbers.empty()
          ? std::nullopt
          : axisOf(Numbers[0],
                   Array.Sizes->size() + (Does == Action::AddAxis ? 1 : 0));
  if (Axis && Does == Action::Select && Numbers.size() == 2)
    return select(C, Array, *Axis, Numbers[1]);
  if (Axis && Does == Action::Narrow && Numbers.size() == 3) {
    narrow(C, Array, *Axis, Numbers[1], Numbers[2]);
    return Array;
  }
  if (!Axis || Does != Action::AddAxis)
    return std::nullopt;
  Array.Sizes->insert(Array.Sizes->begin() + *Axis, C.Terms.constant(1));
  Array.Strides->insert(Array.Strides->begin() + *Axis,
                        C.Terms.symbol({Interval::atLeast(0)}));
  return Array;
}

std::optional<Value> takeView(const FrameworkCall &C) {
  const Function &F = *C.Call.Target;
  const bool IsSubview =
      F.Performs == Action::Subview || F.Is == Function::Constructor;
  if (!C.hasArraySubject() || (!IsSubview && !C.result().isFrameworkArray()))
    return std::nullopt;
  Description Array = C.describe(C.Operands[0]);
  std::optional<Description> View;
  if (IsSubview)
    View = subview(C, Array);
  else if (F.Performs == Action::Compact)
    View = compact(C, Array);
  else if (F.Performs == Action::Reshape)
    View = reshape(C, Array);
  else if (F.Performs != Action::Part && spellOut(C, Array))
    View = rearrange(C, Array);
  // Such a view may have elements of another type.
  if (!View && F.Performs == Action::Reshape)
    Array.ElementType = C.Terms.symbol({Interval::atLeast(0)});
  return C.yield(View ? *View : anyPart(C, Array));
}

} // namespace gputidy::flow
