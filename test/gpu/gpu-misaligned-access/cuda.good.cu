#include "../common.h"

__global__ void clear(float *rows) {
  *reinterpret_cast<float4 *>(rows + threadIdx.x * 8) = make_float4(0, 0, 0, 0);
}

int main() {
  float *d;
  CHECK(cudaMalloc(&d, 32 * 8 * sizeof(float)));
  clear<<<1, 32>>>(d);
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(d));
  return verdict(1);
}
