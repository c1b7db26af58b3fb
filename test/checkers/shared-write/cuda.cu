// REQUIRES: cuda
// RUN: %check=gpu-shared-write %s -- | %expect %s

#include <cooperative_groups.h>

__global__ void sum(const float *x, float *total, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    *total += x[i];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: threads that differ in threadIdx.x update 'total' at the same address with no atomic
}

__global__ void perBlock(const float *x, float *total) {
  if (threadIdx.x == 0)
    *total += x[blockIdx.x];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: threads that differ in blockIdx.x update 'total'
    // CHECK: note: kernel 'perBlock' is launched here
}

__device__ float scratch[4];
__device__ float helper(float x) {
  scratch[0] = x;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: threads that differ in threadIdx.x write different values to 'scratch'
  // CHECK: note: 'helper' is called here
  return scratch[0] * 2;
}
__global__ void usesHelper(float *x) { x[threadIdx.x] = helper(x[threadIdx.x]); }

__global__ void resetWithNoBarrier(const int *x, int *out) {
  __shared__ int any;
  any = 0;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: threads that differ in threadIdx.x write different values to 'any'
  if (x[threadIdx.x])
    any = 1;
  __syncthreads();
  out[threadIdx.x] = any;
}

// Left alone.

__global__ void partedByABarrier(const int *x, int *out) {
  __shared__ int any;
  any = 0;
  __syncthreads();
  if (x[threadIdx.x])
    any = 1;
  __syncthreads();
  out[threadIdx.x] = any;
}

__global__ void reduce(const float *x, float *out) {
  __shared__ float part[256];
  part[threadIdx.x] = x[blockIdx.x * 256 + threadIdx.x];
  for (int s = 128; s > 0; s /= 2) {
    __syncthreads();
    if (threadIdx.x < s)
      part[threadIdx.x] += part[threadIdx.x + s];
  }
  if (threadIdx.x == 0)
    out[blockIdx.x] = part[0];
}

__global__ void atomics(int *count, int *list) {
  list[atomicAdd(count, 1)] = threadIdx.x;
}

__global__ void locked(int *lock, int *total) {
  while (atomicCAS(lock, 0, 1) != 0)
    ;
  *total += threadIdx.x;
  atomicExch(lock, 0);
}

__global__ void oneThread(int *out) {
  if (blockIdx.x * blockDim.x + threadIdx.x == 0)
    *out += 1;
  if (cooperative_groups::this_grid().thread_rank() == 0)
    *out += 1;
}

__global__ void inTurn(int *out) {
  for (int t = 0; t < blockDim.x; ++t) {
    if (threadIdx.x == t)
      *out += t;
    __syncthreads();
  }
}

__global__ void sameValue(int *out, int n) { *out = n; }
__global__ void increment(int *out) { ++*out; }
__global__ void neverAsksWhoItIs(int *out) { ++*out; }

void launches(float *x, int *p) {
  perBlock<<<8, 32>>>(x, x + 100);
  reduce<<<8, 256>>>(x, x + 4096);
  oneThread<<<8, 32>>>(p);
  sameValue<<<8, 32>>>(p, 1);
  increment<<<1, 1>>>(p);
}
