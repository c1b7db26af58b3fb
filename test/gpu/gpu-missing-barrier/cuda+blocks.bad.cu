#include "../common.h"

__global__ void count(int *total, int *seen) {
  atomicAdd(total, 1);
  __syncthreads();
  if (blockIdx.x == 0 && threadIdx.x == 0)
    *seen = *total;
}

int main() {
  int *total, *seen, result;
  CHECK(cudaMalloc(&total, sizeof(int)));
  CHECK(cudaMalloc(&seen, sizeof(int)));
  CHECK(cudaMemset(total, 0, sizeof(int)));
  count<<<65536, 256>>>(total, seen);
  CHECK(cudaMemcpy(&result, seen, sizeof result, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(total));
  CHECK(cudaFree(seen));
  return verdict(result == 65536 * 256);
}
