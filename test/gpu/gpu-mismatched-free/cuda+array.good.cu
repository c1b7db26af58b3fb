#include "../common.h"

int main() {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t pixels;
  CHECK(cudaMallocArray(&pixels, &format, 64, 64));
  CHECK(cudaFreeArray(pixels));
  return verdict(1);
}
