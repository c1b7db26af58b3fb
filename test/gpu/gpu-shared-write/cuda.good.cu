#include "../common.h"

__global__ void count(int *total) { atomicAdd(total, 1); }

int main() {
  int *d, total;
  CHECK(cudaMalloc(&d, sizeof(int)));
  CHECK(cudaMemset(d, 0, sizeof(int)));
  count<<<64, 256>>>(d);
  CHECK(cudaMemcpy(&total, d, sizeof(int), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(d));
  return verdict(total == 64 * 256);
}
