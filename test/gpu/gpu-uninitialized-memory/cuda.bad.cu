#include "../common.h"

__global__ void add(int *sums) { sums[threadIdx.x] += 1; }

int main() {
  int *d, first;
  CHECK(cudaMalloc(&d, 64 * sizeof(int)));
  add<<<1, 64>>>(d);
  CHECK(cudaMemcpy(&first, d, sizeof first, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(d));
  return verdict(first == 1);
}
