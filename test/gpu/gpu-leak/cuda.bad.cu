#include "../common.h"

__global__ void fill(float *x) { x[threadIdx.x] = 1; }

static int frame() {
  float *d;
  CHECK(cudaMalloc(&d, 64 * sizeof(float)));
  fill<<<1, 64>>>(d);
  float h[64];
  CHECK(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
  return verdict(h[63] == 1);
}

int main() { return frame(); }
