// Comes before each CUDA file: what nvcc declares by itself.

#pragma once
#pragma clang system_header

#include <__clang_cuda_runtime_wrapper.h>

// Clang knows managed variables in HIP only.
#undef __managed__
#define __managed__ __attribute__((device, annotate("managed")))

// nvcc has these on the host as well.
#define __GPU_TIDY_MIN_MAX(Result, A, B)                                       \
  __host__ Result min(A, B);                                                   \
  __host__ Result max(A, B);
#define __GPU_TIDY_MIN_MAX_BOTH(Result, Other)                                 \
  __GPU_TIDY_MIN_MAX(Result, Result, Result)                                   \
  __GPU_TIDY_MIN_MAX(Result, Result, Other)                                    \
  __GPU_TIDY_MIN_MAX(Result, Other, Result)                                    \
  __GPU_TIDY_MIN_MAX(Other, Other, Other)
__GPU_TIDY_MIN_MAX_BOTH(unsigned, int)
__GPU_TIDY_MIN_MAX_BOTH(unsigned long, long)
__GPU_TIDY_MIN_MAX_BOTH(unsigned long long, long long)
__GPU_TIDY_MIN_MAX_BOTH(double, float)
#undef __GPU_TIDY_MIN_MAX_BOTH
#undef __GPU_TIDY_MIN_MAX
