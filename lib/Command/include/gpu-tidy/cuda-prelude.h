// Comes before each CUDA file: what nvcc declares by itself.

#pragma once
#pragma clang system_header

#include "legacy-members.h"

// The headers in ../pins give the toolkit's own while this is defined.
#define __GPU_TIDY_IN_PRELUDE
#ifdef __GPU_TIDY_BUILTIN_CUDA__
#include "../builtin/gpu-tidy-device.h"
#else
#include <__clang_cuda_runtime_wrapper.h>
#endif
#undef __GPU_TIDY_IN_PRELUDE

#include "legacy.h"

// Clang's has no value, and code may test it with `#if`.
#undef __CUDACC__
#define __CUDACC__ 1

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

// Clang has few or none of these.
template <typename T> __device__ T __ldca(const T *);
template <typename T> __device__ T __ldcg(const T *);
template <typename T> __device__ T __ldcs(const T *);
template <typename T> __device__ T __ldcv(const T *);
template <typename T> __device__ T __ldlu(const T *);
template <typename T> struct __gtSame {
  typedef T type;
};
template <typename T> __device__ void __stcg(T *, typename __gtSame<T>::type);
template <typename T> __device__ void __stcs(T *, typename __gtSame<T>::type);
template <typename T> __device__ void __stwb(T *, typename __gtSame<T>::type);
template <typename T> __device__ void __stwt(T *, typename __gtSame<T>::type);
__device__ float2 atomicAdd(float2 *, float2);
__device__ float4 atomicAdd(float4 *, float4);
__device__ float __tanhf(float);

// Cooperative groups have clusters only for a compiler that they know.
#define _CG_CLUSTER_INTRINSICS_AVAILABLE

#if __GPU_TIDY_CUDA__ >= 12080
#include "atomics.h"
#endif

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
__host__ unsigned umin(unsigned, unsigned);
__host__ unsigned umax(unsigned, unsigned);
__host__ long long llmin(long long, long long);
__host__ long long llmax(long long, long long);
__host__ unsigned long long ullmin(unsigned long long, unsigned long long);
__host__ unsigned long long ullmax(unsigned long long, unsigned long long);
