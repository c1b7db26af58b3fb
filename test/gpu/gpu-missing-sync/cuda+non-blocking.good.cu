#include "../common.h"

__global__ void fillLate(float *x) {
  dawdle();
  x[threadIdx.x] = 1;
}
__global__ void copy(const float *x, float *y) { y[threadIdx.x] = x[threadIdx.x]; }

int main() {
  float *x, *y;
  CHECK(cudaMalloc(&x, 64 * sizeof(float)));
  CHECK(cudaMalloc(&y, 64 * sizeof(float)));
  CHECK(cudaMemset(x, 0, 64 * sizeof(float)));
  CHECK(cudaDeviceSynchronize());
  cudaStream_t s;
  CHECK(cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking));
  fillLate<<<1, 64, 0, s>>>(x);
  copy<<<1, 64, 0, s>>>(x, y);
  float last;
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaMemcpy(&last, y + 63, sizeof last, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(x));
  CHECK(cudaFree(y));
  return verdict(last == 1);
}
