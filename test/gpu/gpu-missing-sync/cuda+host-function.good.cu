#include "../common.h"

static void finish(void *x) { ((float *)x)[63] = 1; }

int main() {
  float *x;
  CHECK(cudaMallocHost(&x, 64 * sizeof(float)));
  x[63] = 0;
  cudaStream_t s;
  CHECK(cudaStreamCreate(&s));
  keepBusy<<<1, 1, 0, s>>>();
  CHECK(cudaLaunchHostFunc(s, finish, x));
  CHECK(cudaDeviceSynchronize());
  const int status = verdict(x[63] == 1);
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFreeHost(x));
  return status;
}
