#include "../common.h"

__global__ void clearLate(float *x) {
  dawdle();
  x[threadIdx.x] = 0;
}
__global__ void fill(float *x) { x[threadIdx.x] = 1; }

int main() {
  cudaStream_t first, second;
  CHECK(cudaStreamCreate(&first));
  CHECK(cudaStreamCreate(&second));
  float *x, *y, *keepsThePool;
  CHECK(cudaMallocAsync(&keepsThePool, 64 * sizeof(float), first));
  CHECK(cudaMallocAsync(&x, 64 * sizeof(float), first));
  CHECK(cudaStreamSynchronize(first));
  clearLate<<<1, 64, 0, first>>>(x);
  CHECK(cudaStreamSynchronize(first));
  CHECK(cudaFree(x));
  CHECK(cudaMallocAsync(&y, 64 * sizeof(float), second));
  fill<<<1, 64, 0, second>>>(y);
  float last;
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaMemcpy(&last, y + 63, sizeof last, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(y));
  CHECK(cudaFree(keepsThePool));
  return verdict(last == 1);
}
