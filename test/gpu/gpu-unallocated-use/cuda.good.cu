#include "../common.h"

__global__ void clear(int *x, int *y) { x[threadIdx.x] = y[threadIdx.x] = 0; }

int main() {
  int *x = nullptr, *y = nullptr;
  CHECK(cudaMalloc(&x, 32 * sizeof(int)));
  CHECK(cudaMalloc(&y, 32 * sizeof(int)));
  clear<<<1, 32>>>(x, y);
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(x));
  CHECK(cudaFree(y));
  return verdict(1);
}
