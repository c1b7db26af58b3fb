// The sizes, strides and side of an array, as far as a path's facts tell them.

#ifndef GPUTIDY_FLOW_FRAMEWORK_SHAPES_H
#define GPUTIDY_FLOW_FRAMEWORK_SHAPES_H

#include "Flow/Framework/Descriptions.h"

namespace gputidy::flow {

/// What may be unknown of an array. Sizes and strides have an axis.
enum class Property : uint8_t {
  OnGpu,
  Device,
  ElementType,
  IsPinned,
  Stream,
  ItemSize,
  IsContiguous,
  Rank,
  Count,
  Size,
  Stride
};

const Term *unknownProperty(TermPool &Terms, const Term *Of, Property Wanted,
                            int64_t Axis = 0);

/// Gives it sizes and strides that nothing else has.
void loseShape(TermPool &Terms, Description &Of);
/// Gives it these sizes, with no gaps.
void layOut(TermPool &Terms, Description &Of, const Axes &Sizes,
            bool IsColumnMajor = false);
/// The same in the way that a type asks for.
void layOut(TermPool &Terms, Description &Of, const Axes &Sizes,
            const Container &As);

const Term *rankOf(const Machine &M, const Description &Of);
/// Nothing if the rank is unknown.
std::optional<Axes> sizesOf(const Machine &M, const Description &Of);
std::optional<Axes> stridesOf(const Machine &M, const Description &Of);
/// An axis below zero counts from the end. Nothing if it is unknown.
std::optional<size_t> axisOf(const Term *Axis, size_t Rank);
const Term *sizeOf(const Machine &M, const Description &Of, int64_t Axis);
const Term *strideOf(const Machine &M, const Description &Of, int64_t Axis);
const Term *countOf(const Machine &M, const Description &Of);
const Term *itemSizeOf(const Machine &M, const Description &Of);
Space spaceOf(const Machine &M, const Description &Of);
/// Puts it there.
void place(TermPool &Terms, Description &Of, Space Where);
/// Test may be null.
bool holds(const Machine &M, const Term *Test);

} // namespace gputidy::flow

#endif
