#include "../common.h"

__global__ void fill(float *x, int n) {
  float window[n];
  for (int k = 0; k < n; ++k)
    window[k] = 1;
  x[threadIdx.x] = window[threadIdx.x % n];
}

int main() {
  float *d;
  CHECK(cudaMalloc(&d, 64 * sizeof(float)));
  fill<<<1, 64>>>(d, 8);
  float h[64];
  CHECK(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(d));
  return verdict(h[63] == 1);
}
