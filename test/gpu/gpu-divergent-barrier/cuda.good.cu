#include "../common.h"

__global__ void pass(int *out) {
  __shared__ int tile[64];
  if (threadIdx.x < 48) {
    tile[threadIdx.x] = 1;
  }
  __syncthreads();
  if (threadIdx.x >= 48)
    tile[threadIdx.x] = 2;
  __syncthreads();
  out[threadIdx.x] = tile[63 - threadIdx.x];
}

int main() {
  int *d, first;
  CHECK(cudaMalloc(&d, 64 * sizeof(int)));
  pass<<<1, 64>>>(d);
  CHECK(cudaMemcpy(&first, d, sizeof first, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(d));
  return verdict(first == 2);
}
