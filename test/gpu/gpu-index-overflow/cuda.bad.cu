#include "../common.h"

__global__ void mark(char *rows, int width) {
  const int row = blockIdx.x;
  rows[row * width] = 1;
}

int main() {
  const size_t count = 3000, width = 1 << 20;
  char *d, last;
  CHECK(cudaMalloc(&d, count * width));
  CHECK(cudaMemset(d, 0, count * width));
  mark<<<count, 1>>>(d, width);
  CHECK(cudaMemcpy(&last, d + (count - 1) * width, 1, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(d));
  return verdict(last == 1);
}
