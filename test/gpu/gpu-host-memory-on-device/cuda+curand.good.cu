#include "../common.h"
#include <curand.h>

int main() {
  float values[64];
  curandGenerator_t generator;
  curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  curandGenerateUniform(generator, values, 64);
  CHECK(cudaDeviceSynchronize());
  curandDestroyGenerator(generator);
  return verdict(values[63] > 0);
}
