#include "../common.h"

__global__ void work(int *refused) {
  void *own = malloc(53268);
  if (!own)
    atomicAdd(refused, 1);
  __syncthreads();
  free(own);
}

int main() {
  int *d, refused;
  CHECK(cudaMalloc(&d, sizeof(int)));
  CHECK(cudaMemset(d, 0, sizeof(int)));
  work<<<1, 100>>>(d);
  CHECK(cudaMemcpy(&refused, d, sizeof(int), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(d));
  return refusals(refused);
}
