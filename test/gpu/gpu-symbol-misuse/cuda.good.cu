#include "../common.h"

__constant__ float value;

__global__ void fill(float *x) { x[threadIdx.x] = value; }

int main() {
  float *d;
  CHECK(cudaMalloc(&d, 64 * sizeof(float)));
  const float one = 1;
  CHECK(cudaMemcpyToSymbol(value, &one, sizeof one));
  fill<<<1, 64>>>(d);
  float h[64];
  CHECK(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(d));
  return verdict(h[63] == 1);
}
