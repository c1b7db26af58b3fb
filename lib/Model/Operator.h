// The binary operators of all languages.

#ifndef GPUTIDY_MODEL_OPERATOR_H
#define GPUTIDY_MODEL_OPERATOR_H

#include <cstdint>

namespace gputidy {

enum class Operator : uint8_t {
  Multiply,
  Divide,
  Remainder,
  Add,
  Subtract,
  ShiftLeft,
  ShiftRight,
  BitAnd,
  BitXor,
  BitOr,
  /// Yields a number with the sign of the difference.
  Compare,
  Less,
  Greater,
  LessOrEqual,
  GreaterOrEqual,
  Equal,
  NotEqual,
};

inline bool isAdditive(Operator Op) {
  return Op == Operator::Add || Op == Operator::Subtract;
}

/// Whether it yields true or false.
inline bool isTest(Operator Op) { return Op >= Operator::Less; }

} // namespace gputidy

#endif
