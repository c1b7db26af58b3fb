// The 16-bit floating-point types, in C++.

#pragma once
#pragma clang system_header

#include "gpu-tidy-base.h"

#ifdef __cplusplus
#define __GT_OPERATOR(T, Sign, Name)                                           \
  __GT_BOTH T operator Sign(const T &, const T &);                             \
  __GT_BOTH T &operator Sign## = (T &, const T &);                             \
  __GT_BOTH T Name(T, T);
#define __GT_ARITHMETIC(T, Two)                                                \
  __GT_OPERATOR(T, +, __hadd##Two)                                             \
  __GT_OPERATOR(T, -, __hsub##Two)                                             \
  __GT_OPERATOR(T, *, __hmul##Two)                                             \
  __GT_OPERATOR(T, /, __h##Two##div)                                           \
  __GT_BOTH T __hfma##Two(T, T, T), __hmax##Two(T, T), __hmin##Two(T, T);
#define __GT_NARROW(T, Name)                                                   \
  struct T {                                                                   \
    T() = default;                                                             \
    __GT_BOTH T(double);                                                       \
    __GT_BOTH operator float() const;                                          \
    unsigned short __x;                                                        \
  };                                                                           \
  struct __align__(4) T##2 { T x, y; };                                        \
  __GT_ARITHMETIC(T, )                                                         \
  __GT_ARITHMETIC(T##2, 2)                                                     \
  __GT_BOTH T __float2##Name(float), __float2##Name##_rn(float);               \
  __GT_BOTH float __##Name##2float(T), __low2float(T##2), __high2float(T##2);  \
  __GT_BOTH float2 __##Name##22float2(T##2);                                   \
  __GT_BOTH T##2 make_##Name##2(T, T), __halves2##Name##2(T, T),               \
      __float2##Name##2_rn(float), __floats2##Name##2_rn(float, float);

__GT_NARROW(__half, half)
__GT_NARROW(__nv_bfloat16, bfloat16)
typedef __half half;
typedef __half2 half2;
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
#endif
