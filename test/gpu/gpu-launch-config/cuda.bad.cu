#include "../common.h"

__global__ void fill(float *x) {
  if (threadIdx.x < 64)
    x[threadIdx.x] = 1;
}

int main() {
  float *d;
  CHECK(cudaMalloc(&d, 64 * sizeof(float)));
  fill<<<1, 2048>>>(d);
  CHECK(cudaGetLastError());
  float h[64];
  CHECK(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(d));
  return verdict(h[63] == 1);
}
