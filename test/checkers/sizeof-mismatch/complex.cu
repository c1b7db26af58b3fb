// REQUIRES: cuda
// RUN: %check=gpu-sizeof-mismatch %s -- | %expect %s

#include <cuComplex.h>

template <typename T> void upload(T **to, const T *from, int n) {
  cudaMalloc(to, n * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'to' gets 4 bytes for each element, the size of 'float', but 'double' takes 8
  cudaMemcpy(*to, from, n * sizeof(T), cudaMemcpyHostToDevice);
}

void sizes(double **wide, const double *from, int n) {
  upload(wide, from, n);
  cuComplex *halved, *whole, *inPlace;
  cudaMalloc(&halved, n * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'halved' gets 4 bytes for each element, the size of 'float', but 'float2' takes 8
  cudaMalloc(&whole, 2 * n * sizeof(float));
  cudaMalloc(&inPlace, (n + 2) * sizeof(float));
}
