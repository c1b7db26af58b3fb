#include "../common.h"

int main() {
  float *h;
  CHECK(cudaMallocHost(&h, 64 * sizeof(float)));
  CHECK(cudaFree(h));
  return verdict(true);
}
