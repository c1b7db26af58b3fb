#include "../common.h"

__global__ void shift(const int *in, int *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = in[(i + n / 2) % n];
}

int main() {
  const int n = 1 << 24;
  int *a, *b, last;
  CHECK(cudaMalloc(&a, n * sizeof(int)));
  CHECK(cudaMalloc(&b, n * sizeof(int)));
  CHECK(cudaMemset(a, 0, n * sizeof(int)));
  CHECK(cudaMemset(a + n / 2, 0xff, n / 2 * sizeof(int)));
  int *result = a;
  shift<<<n / 256, 256>>>(a, result, n);
  CHECK(cudaMemcpy(&last, result + n - 1, sizeof last, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(a));
  CHECK(cudaFree(b));
  return verdict(last == 0);
}
