#include "../common.h"

// Leaves values in the shared memory of every multiprocessor.
__global__ void earlier(int *out) {
  __shared__ volatile int tile[8192];
  for (int i = threadIdx.x; i < 8192; i += blockDim.x)
    tile[i] = 7;
  __syncthreads();
  if (threadIdx.x == 0)
    out[blockIdx.x] = tile[1];
}

__global__ void count(int *out) {
  __shared__ int total;
  atomicAdd(&total, 1);
  __syncthreads();
  if (threadIdx.x == 0)
    *out = total;
}

int main() {
  int *d, total;
  CHECK(cudaMalloc(&d, 4096 * sizeof(int)));
  earlier<<<4096, 256>>>(d);
  count<<<1, 64>>>(d);
  CHECK(cudaMemcpy(&total, d, sizeof total, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(d));
  return verdict(total == 64);
}
