// Closed integer intervals whose ends saturate to infinity.

#ifndef GPUTIDY_MODEL_INTERVAL_H
#define GPUTIDY_MODEL_INTERVAL_H

#include "llvm/Support/MathExtras.h"
#include <algorithm>
#include <cstdint>
#include <limits>

namespace gputidy {

struct Interval {
  static constexpr int64_t Max = std::numeric_limits<int64_t>::max();
  static constexpr int64_t Min = -Max;

  int64_t Low = Min;
  int64_t High = Max;

  static Interval exactly(int64_t V) { return {V, V}; }
  static Interval atLeast(int64_t V) { return {V, Max}; }
  static Interval atMost(int64_t V) { return {Min, V}; }

  bool isPoint() const { return Low == High && Low != Min && Low != Max; }
  bool contains(int64_t V) const { return Low <= V && V <= High; }

  Interval intersect(Interval Other) const {
    return {std::max(Low, Other.Low), std::min(High, Other.High)};
  }
  Interval hull(Interval Other) const {
    return {std::min(Low, Other.Low), std::max(High, Other.High)};
  }
  Interval operator+(Interval Other) const {
    return {sum(Low, Other.Low, Min), sum(High, Other.High, Max)};
  }
  Interval operator*(Interval Other) const {
    auto [Least, Most] =
        std::minmax({product(Low, Other.Low), product(Low, Other.High),
                     product(High, Other.Low), product(High, Other.High)});
    return {Least, Most};
  }
  Interval operator*(int64_t Factor) const {
    if (Factor == 1)
      return *this;
    const int64_t A = product(Low, Factor);
    const int64_t B = product(High, Factor);
    return {std::min(A, B), std::max(A, B)};
  }
  /// Truncating division; exact only for a positive divisor. On a path that no
  /// run takes, the divisor may be empty.
  Interval operator/(Interval Divisor) const {
    if (Divisor.Low <= 0 || Divisor.High <= 0)
      return Low >= 0 && Divisor.Low == 0 ? Interval{0, High} : Interval{};
    return {Low == Min ? Min : Low / (Low < 0 ? Divisor.Low : Divisor.High),
            High == Max ? Max : High / (High < 0 ? Divisor.High : Divisor.Low)};
  }
  Interval operator%(Interval Divisor) const {
    if (Divisor.Low < 0)
      return {};
    const int64_t Most = Divisor.High == Max ? Max : Divisor.High - 1;
    return Low >= 0 ? Interval{0, std::min(High, Most)} : Interval{-Most, Most};
  }

private:
  static bool isInfinite(int64_t V) { return V <= Min || V == Max; }
  static int64_t sum(int64_t A, int64_t B, int64_t Unbounded) {
    int64_t Result = 0;
    if (isInfinite(A) || isInfinite(B) || llvm::AddOverflow(A, B, Result))
      return Unbounded;
    return Result;
  }
  static int64_t product(int64_t A, int64_t B) {
    int64_t Result = 0;
    if (A == 0 || B == 0)
      return 0;
    if (isInfinite(A) || isInfinite(B) || llvm::MulOverflow(A, B, Result))
      return (A < 0) == (B < 0) ? Max : Min;
    return Result;
  }
};

} // namespace gputidy

#endif
