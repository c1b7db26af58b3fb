#include "../common.h"

__global__ void fillLate(float *x) {
  dawdle();
  x[threadIdx.x] = 1;
}

int main() {
  float *x;
  CHECK(cudaMallocHost(&x, 64 * sizeof(float)));
  x[63] = 0;
  cudaLaunchConfig_t config = {};
  config.gridDim = 1;
  config.blockDim = 64;
  CHECK(cudaLaunchKernelEx(&config, fillLate, x));
  const int status = verdict(x[63] == 1);
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFreeHost(x));
  return status;
}
