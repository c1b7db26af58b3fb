#include "buffer.h"

__global__ void clear(float4 *values) { values[threadIdx.x] = {}; }

int main() {
  Buffer<float4> values(COUNT);
  clear<<<1, COUNT>>>(values.data);
  return cudaDeviceSynchronize();
}
