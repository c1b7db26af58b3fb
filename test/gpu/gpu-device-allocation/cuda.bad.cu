#include "../common.h"

__global__ void fill(float *x, size_t n) {
  volatile float *own = (float *)malloc(n * sizeof(float));
  own[0] = 1;
  x[threadIdx.x] = own[0];
  free((void *)own);
}

int main(int argc, char **) {
  float *d;
  CHECK(cudaMalloc(&d, 64 * sizeof(float)));
  fill<<<1, 64>>>(d, 1000000 / argc);
  float h[64];
  CHECK(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(d));
  return verdict(h[63] == 1);
}
