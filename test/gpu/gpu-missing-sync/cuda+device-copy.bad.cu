#include "../common.h"

__global__ void fillLate(float *x) {
  dawdle();
  x[threadIdx.x] = 1;
}

int main() {
  float *x;
  CHECK(cudaMallocHost(&x, 64 * sizeof(float)));
  x[63] = 0;
  float *d;
  CHECK(cudaMalloc(&d, 128 * sizeof(float)));
  CHECK(cudaMemset(d, 0, 128 * sizeof(float)));
  fillLate<<<1, 64>>>(x);
  CHECK(cudaMemcpy(d, d + 64, 64 * sizeof(float), cudaMemcpyDeviceToDevice));
  const int status = verdict(x[63] == 1);
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(d));
  CHECK(cudaFreeHost(x));
  return status;
}
