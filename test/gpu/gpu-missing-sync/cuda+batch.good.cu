#include "../common.h"

__global__ void fillLate(float *x) {
  dawdle();
  x[threadIdx.x] = 1;
}

int main() {
  float *x;
  CHECK(cudaMallocHost(&x, 64 * sizeof(float)));
  x[63] = 0;
  cudaStream_t s;
  CHECK(cudaStreamCreate(&s));
  float *d;
  CHECK(cudaMalloc(&d, 128 * sizeof(float)));
  void *to[] = {x};
  const void *from[] = {d};
  size_t sizes[] = {64 * sizeof(float)}, first = 0;
  cudaMemcpyAttributes how = {};
  how.srcAccessOrder = cudaMemcpySrcAccessOrderStream;
  fillLate<<<1, 64, 0, s>>>(d);
  CHECK(cudaMemcpyBatchAsync(to, from, sizes, 1, &how, &first, 1, s));
  CHECK(cudaDeviceSynchronize());
  const int status = verdict(x[63] == 1);
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(d));
  CHECK(cudaFreeHost(x));
  return status;
}
