#include "../common.h"

__global__ void fill(float *x) { x[threadIdx.x] = 1; }

int main() {
  float *x = (float *)malloc(64 * sizeof(float)), *d;
  CHECK(cudaHostRegister(x, 64 * sizeof(float), cudaHostRegisterMapped));
  CHECK(cudaHostGetDevicePointer(&d, x, 0));
  fill<<<1, 64>>>(d);
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaHostUnregister(x));
  return verdict(x[63] == 1);
}
