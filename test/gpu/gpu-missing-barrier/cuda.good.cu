#include "../common.h"

__global__ void reverse(int *out) {
  __shared__ int tile[256];
  tile[threadIdx.x] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = tile[255 - threadIdx.x];
}

int main() {
  int *d, first;
  CHECK(cudaMalloc(&d, 256 * sizeof(int)));
  reverse<<<1, 256>>>(d);
  CHECK(cudaMemcpy(&first, d, sizeof first, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(d));
  return verdict(first == 255);
}
