#include "../common.h"

__global__ void fill(float *x) { x[threadIdx.x] = 1; }

int main() {
  float *x;
  CHECK(cudaMallocHost(&x, 64 * sizeof(float)));
  x[63] = 0;
  // A kernel's first launch loads it, which waits for the device.
  fill<<<1, 1>>>(x);
  CHECK(cudaDeviceSynchronize());
  keepBusy<<<1, 1>>>();
  fill<<<1, 64>>>(x);
  CHECK(cudaDeviceSynchronize());
  const int status = verdict(x[63] == 1);
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFreeHost(x));
  return status;
}
