#include "../common.h"

__global__ void least(int *out) {
  int value = 50 + threadIdx.x;
  if (threadIdx.x < 16)
    for (int step = 8; step > 0; step /= 2)
      value = min(value, __shfl_down_sync(0xffff, value, step));
  if (threadIdx.x == 0)
    *out = value;
}

int main() {
  int *d, result;
  CHECK(cudaMalloc(&d, sizeof(int)));
  least<<<1, 32>>>(d);
  CHECK(cudaMemcpy(&result, d, sizeof result, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(d));
  return verdict(result == 50);
}
