// REQUIRES: cuda
// RUN: %check='gpu-*' %s -- | %expect %s

// An address may be handed over, and never be followed.

#include <numeric>
#include <vector>

long end(std::vector<int> &sizes) {
  float *d;
  cudaMalloc(&d, 256);
  long n = std::accumulate(sizes.begin(), sizes.end(), d) - d;
  cudaFree(d);
  return n;
}

__constant__ float table[32];
template <bool Own> __global__ void look(float *out, const float *given) { out[threadIdx.x] = (Own ? table : given)[threadIdx.x]; }

void named(float *out) { look<true><<<1, 32>>>(out, table); }
void given(float *out) { look<false><<<1, 32>>>(out, table); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: the host's address of 'table' is no device pointer
