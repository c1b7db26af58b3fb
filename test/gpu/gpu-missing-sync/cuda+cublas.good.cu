#include "../common.h"
#include <cublas_v2.h>

__global__ void fillLate(float *x) {
  dawdle();
  x[threadIdx.x] = 1;
}

int main() {
  float *x;
  CHECK(cudaMallocHost(&x, 64 * sizeof(float)));
  x[63] = 0;
  float *d;
  CHECK(cudaMalloc(&d, 128 * sizeof(float)));
  cublasHandle_t blas;
  cublasCreate(&blas);
  fillLate<<<1, 64>>>(d);
  cublasScopy(blas, 64, d, 1, x, 1);
  CHECK(cudaDeviceSynchronize());
  const int status = verdict(x[63] == 1);
  CHECK(cudaDeviceSynchronize());
  cublasDestroy(blas);
  CHECK(cudaFree(d));
  CHECK(cudaFreeHost(x));
  return status;
}
