#include "../common.h"

__global__ void differences(const int *in, int *out) {
  const int i = threadIdx.x;
  out[i] = i > 0 ? in[i] - in[i - 1] : 0;
}

int main() {
  int *in, *out;
  CHECK(cudaMalloc(&in, 64 * sizeof(int)));
  CHECK(cudaMalloc(&out, 64 * sizeof(int)));
  CHECK(cudaMemset(in, 0, 64 * sizeof(int)));
  differences<<<1, 64>>>(in, out);
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(in));
  CHECK(cudaFree(out));
  return verdict(1);
}
