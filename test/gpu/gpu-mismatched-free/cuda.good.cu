#include "../common.h"

int main() {
  float *h;
  CHECK(cudaMallocHost(&h, 64 * sizeof(float)));
  CHECK(cudaFreeHost(h));
  return verdict(true);
}
