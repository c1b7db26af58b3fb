// The atomic functions that are built into nvcc since CUDA 12.8.

#pragma once
#pragma clang system_header

enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};

#define __GPU_TIDY_ATOMIC(Result, Name)                                        \
  template <typename __T> __device__ Result __nv_atomic_##Name(__T *, ...);
#define __GPU_TIDY_UPDATE(Name)                                                \
  __GPU_TIDY_ATOMIC(void, Name) __GPU_TIDY_ATOMIC(__T, fetch_##Name)
__GPU_TIDY_UPDATE(add)
__GPU_TIDY_UPDATE(sub)
__GPU_TIDY_UPDATE(and)
__GPU_TIDY_UPDATE(or)
__GPU_TIDY_UPDATE(xor)
__GPU_TIDY_UPDATE(min)
__GPU_TIDY_UPDATE(max)
__GPU_TIDY_ATOMIC(void, load)
__GPU_TIDY_ATOMIC(__T, load_n)
__GPU_TIDY_ATOMIC(void, store)
__GPU_TIDY_ATOMIC(void, store_n)
__GPU_TIDY_ATOMIC(void, exchange)
__GPU_TIDY_ATOMIC(__T, exchange_n)
__GPU_TIDY_ATOMIC(bool, compare_exchange)
__GPU_TIDY_ATOMIC(bool, compare_exchange_n)
#undef __GPU_TIDY_UPDATE
#undef __GPU_TIDY_ATOMIC
__device__ void __nv_atomic_thread_fence(int, int = __NV_THREAD_SCOPE_SYSTEM);
