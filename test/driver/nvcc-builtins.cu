// nvcc has these, and Clang's own headers do not.
// REQUIRES: cuda
// RUN: %nvcc -arch=sm_90 -w -c %s -o %t.o
// RUN: gpu-tidy %s -- -arch=sm_90

#include <cooperative_groups.h>

__global__ void __cluster_dims__(2, 1, 1) peek(int *all) {
  __shared__ int own;
  cooperative_groups::cluster_group cluster = cooperative_groups::this_cluster();
  cluster.sync();
  all[cluster.thread_rank()] = *cluster.map_shared_rank(&own, 0);
}

#ifdef __CUDACC_DEVICE_ATOMIC_BUILTINS__
__device__ float count(int *total) {
  int seen = __nv_atomic_fetch_add(total, 1, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_or(total, 2, __NV_ATOMIC_RELAXED);
  __nv_atomic_thread_fence(__NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_BLOCK);
  __nv_atomic_compare_exchange_n(total, &seen, 0, false, __NV_ATOMIC_RELAXED, __NV_ATOMIC_RELAXED);
  return __tanhf(__nv_atomic_load_n(total, __NV_ATOMIC_ACQUIRE));
}
#endif

__device__ void clear(int *cell) {
#pragma unroll
  if (cell)
    *cell = 0;
}

long long onHost() { return umin(1, 2) + llmax(1, 2) + ullmin(1, 2); }
