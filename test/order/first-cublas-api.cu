// REQUIRES: cublas
// RUN: %check=gpu-out-of-bounds %s -- | %expect %s

#include <cublas.h>

// Its operations are letters.
void product(float *c) {
  float *a, *b;
  cudaMalloc(&a, 100 * 8 * sizeof(float));
  cudaMalloc(&b, 200 * 8 * sizeof(float));
  cublasSgemm('n', 't', 100, 200, 8, 1, a, 100, b, 200, 0, c, 100);
  cublasSgemm('N', 'N', 100, 200, 8, 1, a, 100, b, 8, 0, c, 100);
  cublasSgemm('t', 't', 100, 200, 8, 1, a, 100, b, 200, 0, c, 100);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cublasSgemm' reads 'a' up to byte 39,632, but it has only 3,200
  cudaFree(a);
  cudaFree(b);
}
