// REQUIRES: cublas
// RUN: %check=gpu-host-memory-on-device %s -- | %expect %s

#include <cublas_v2.h>

void axpy(cublasHandle_t handle, float *y) {
  const float alpha = 2;
  float x[8] = {}, result;
  cublasSaxpy(handle, 8, &alpha, x, 1, y, 1);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'x' points to host stack memory, which 'cublasSaxpy' cannot reach
  cublasSetVector(8, sizeof(float), x, 1, y, 1);
  cublasSdot(handle, 8, y, 1, y, 1, &result);
}
