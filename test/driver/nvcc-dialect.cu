// What nvcc defines and accepts, beside headers that must not see its macros.
// REQUIRES: cuda
// RUN: %nvcc -c %s -o %t.o
// RUN: %exits 0 gpu-tidy %s -- -arch=sm_90 -rdc=true

#include <cuda/std/utility>

#if !defined(__NVCC__) || __CUDACC_VER_MAJOR__ < 11
#error
#endif

__managed__ int counter;
__global__ void count() { atomicAdd(&counter, min(1, 2)); }
int main(int n, char **) { return max(n, counter) + min(1u, n); }
