// REQUIRES: cublas
// RUN: %check=gpu-size-units %s -- | %expect %s

#include <cusolverDn.h>

// cuSOLVER reports the size of a workspace in elements.
void factor(cusolverDnHandle_t solver, double *matrix, int n, int *info) {
  int count;
  cusolverDnDpotrf_bufferSize(solver, CUBLAS_FILL_MODE_LOWER, n, matrix, n, &count);
  double *wrong, *right;
  cudaMalloc(&wrong, count);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaMalloc' takes a size in bytes
  cudaMalloc(&right, count * sizeof(double));
  cusolverDnDpotrf(solver, CUBLAS_FILL_MODE_LOWER, n, matrix, n, wrong, count, info);
  cusolverDnDpotrf(solver, CUBLAS_FILL_MODE_LOWER, n, matrix, n, right, count, info);
}
