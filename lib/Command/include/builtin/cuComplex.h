// Complex numbers.

#pragma once
#pragma clang system_header

#include "gpu-tidy-base.h"

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

#define __GT_COMPLEX(T, Real, f)                                               \
  __GT_BOTH T make_##T(Real, Real), cuConj##f(T), cuCadd##f(T, T),             \
      cuCsub##f(T, T), cuCmul##f(T, T), cuCdiv##f(T, T);                       \
  __GT_BOTH Real cuCreal##f(T), cuCimag##f(T), cuCabs##f(T);
__GT_COMPLEX(cuFloatComplex, float, f)
__GT_COMPLEX(cuDoubleComplex, double, )
__GT_BOTH cuComplex make_cuComplex(float, float);
