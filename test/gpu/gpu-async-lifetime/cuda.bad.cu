#include "../common.h"

int main() {
  float *d;
  CHECK(cudaMalloc(&d, 64 * sizeof(float)));
  float *source = (float *)malloc(256 * sizeof(float));
  for (int i = 0; i < 64; ++i)
    source[i] = 1;
  CHECK(cudaHostRegister(source, 256 * sizeof(float), cudaHostRegisterDefault));
  keepBusy<<<1, 1>>>();
  CHECK(cudaMemcpyAsync(d, source, 64 * sizeof(float), cudaMemcpyHostToDevice));
  free(source);
  // The next block of that size takes its place.
  volatile float *next = (float *)malloc(256 * sizeof(float));
  next[63] = 2;
  float h[64];
  CHECK(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(d));
  return verdict(h[63] == 1);
}
