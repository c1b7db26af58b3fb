#include "../common.h"

__global__ void fill(float *x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  x[i] = 1;
}

int main() {
  float *d;
  CHECK(cudaMalloc(&d, 64 * sizeof(float)));
  fill<<<(64 + 47) / 48, 48>>>(d, 64);
  float h[64];
  CHECK(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(d));
  return verdict(h[63] == 1);
}
