#include "../common.h"

__global__ void fill(float *x) { x[threadIdx.x] = 1; }

int main() {
  float *x;
  CHECK(cudaMallocManaged(&x, 64 * sizeof(float)));
  fill<<<1, 64>>>(x);
  CHECK(cudaDeviceSynchronize());
  const bool isRight = x[63] == 1;
  CHECK(cudaFree(x));
  return verdict(isRight);
}
