// Profiling, printing and questions about a kernel wait for nothing. Neither
// does host code that is too large to follow, unless it calls what may.
// REQUIRES: cuda
// RUN: %check=gpu-missing-sync %s -- | %expect %s

#include <iostream>
#include <nvtx3/nvToolsExt.h>
#include <pthread.h>

#define TEN(X) X X X X X X X X X X

__global__ void fill(float *a) { a[threadIdx.x] = threadIdx.x; }
__global__ void twice(float *a) { a[threadIdx.x] *= 2; }

int lines;
pthread_t worker;
static void report() { TEN(TEN(TEN(lines += 3;))) }
static void finishWorker() {
  TEN(TEN(TEN(lines += 3;)))
  pthread_join(worker, nullptr);
}

#define RACE(BETWEEN)                                                          \
  cudaStream_t first, second;                                                  \
  cudaStreamCreate(&first);                                                    \
  cudaStreamCreate(&second);                                                   \
  float *a;                                                                    \
  cudaMalloc(&a, 128);                                                         \
  fill<<<1, 32, 0, first>>>(a);                                                \
  BETWEEN;                                                                     \
  twice<<<1, 32, 0, second>>>(a);                                              \
  cudaFree(a);

// CHECK: :[[@LINE+1]]:{{.*}} warning: a kernel on stream 'second'
void profiled() { RACE(nvtxRangePushA("second"); nvtxRangePop()) }
// CHECK: :[[@LINE+1]]:{{.*}} warning: a kernel on stream 'second'
void printed() { RACE(std::cout << "second" << std::endl) }
// CHECK: :[[@LINE+1]]:{{.*}} warning: a kernel on stream 'second'
void tuned() { RACE(cudaFuncSetCacheConfig(twice, cudaFuncCachePreferL1)) }
// CHECK: :[[@LINE+1]]:{{.*}} warning: a kernel on stream 'second'
void reported() { RACE(report()) }
void joined() { RACE(finishWorker()) }
