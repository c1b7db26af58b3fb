#include "../common.h"

int main() {
  float *d;
  CHECK(cudaMalloc(&d, 64 * sizeof(float)));
  float ones[64];
  for (int i = 0; i < 64; ++i)
    ones[i] = 1;
  CHECK(cudaMemcpy(d, ones, sizeof ones, cudaMemcpyHostToDevice));
  float h[64];
  CHECK(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(d));
  return verdict(h[63] == 1);
}
