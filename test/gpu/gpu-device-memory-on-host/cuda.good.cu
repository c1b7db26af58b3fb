#include "../common.h"

__global__ void fill(float *x) { x[threadIdx.x] = 1; }

int main() {
  float *d;
  CHECK(cudaMalloc(&d, 64 * sizeof(float)));
  fill<<<1, 64>>>(d);
  CHECK(cudaDeviceSynchronize());
  float last;
  CHECK(cudaMemcpy(&last, d + 63, sizeof last, cudaMemcpyDeviceToHost));
  const int status = verdict(last == 1);
  CHECK(cudaFree(d));
  return status;
}
