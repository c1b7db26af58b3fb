#include "../common.h"

__global__ void clear(float *a) { a[threadIdx.x] = 0; }

int main() {
  float *parts[2];
  for (int device = 0; device < 2; ++device) {
    CHECK(cudaSetDevice(device));
    CHECK(cudaMalloc(&parts[device], 32 * sizeof(float)));
  }
  CHECK(cudaSetDevice(0));
  clear<<<1, 32>>>(parts[0]);
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(parts[0]));
  CHECK(cudaFree(parts[1]));
  return verdict(1);
}
