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
  CHECK(cudaMallocAsync(&d, 64, 0));
  CHECK(cudaStreamSynchronize(0));
  fillLate<<<1, 64>>>(x);
  CHECK(cudaFree(d));
  const int status = verdict(x[63] == 1);
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFreeHost(x));
  return status;
}
