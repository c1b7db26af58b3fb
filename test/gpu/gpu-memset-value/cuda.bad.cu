#include "../common.h"

int main() {
  float *d;
  CHECK(cudaMalloc(&d, 64 * sizeof(float)));
  CHECK(cudaMemset(d, 1.0f, 64 * sizeof(float)));
  float h[64];
  CHECK(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(d));
  return verdict(h[63] == 1);
}
