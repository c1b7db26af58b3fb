#include "../common.h"
#include <cublas_v2.h>

int main() {
  float *x, *onDevice, two = 2;
  CHECK(cudaMalloc(&x, 64 * sizeof(float)));
  CHECK(cudaMalloc(&onDevice, sizeof(float)));
  CHECK(cudaMemset(x, 0, 64 * sizeof(float)));
  CHECK(cudaMemcpy(onDevice, &two, sizeof two, cudaMemcpyHostToDevice));
  cublasHandle_t blas;
  cublasCreate(&blas);
  cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);
  cublasSscal(blas, 64, onDevice, x, 1);
  CHECK(cudaDeviceSynchronize());
  cublasDestroy(blas);
  CHECK(cudaFree(onDevice));
  CHECK(cudaFree(x));
  return verdict(1);
}
