#include "../common.h"

__global__ void count(int *total, int *seen) {
  atomicAdd(total, 1);
}

__global__ void keep(const int *total, int *seen) { *seen = *total; }

int main() {
  int *total, *seen, result;
  CHECK(cudaMalloc(&total, sizeof(int)));
  CHECK(cudaMalloc(&seen, sizeof(int)));
  CHECK(cudaMemset(total, 0, sizeof(int)));
  count<<<65536, 256>>>(total, seen);
  keep<<<1, 1>>>(total, seen);
  CHECK(cudaMemcpy(&result, seen, sizeof result, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(total));
  CHECK(cudaFree(seen));
  return verdict(result == 65536 * 256);
}
