#include "../common.h"
#include <thrust/execution_policy.h>
#include <thrust/fill.h>

int main() {
  float *x;
  CHECK(cudaMallocHost(&x, 64 * sizeof(float)));
  x[63] = 0;
  keepBusy<<<1, 1>>>();
  thrust::fill(thrust::cuda::par_nosync, x, x + 64, 1.f);
  CHECK(cudaDeviceSynchronize());
  const int status = verdict(x[63] == 1);
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFreeHost(x));
  return status;
}
