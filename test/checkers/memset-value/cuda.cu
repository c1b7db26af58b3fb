// REQUIRES: cuda
// RUN: %check=gpu-memset-value %s -- | %expect %s
// RUN: %check=gpu-memset-value --strict %s -- | %expect %s --check-prefixes=CHECK,STRICT

#include <climits>
#include <cstring>

template <class T> void fill(T *d, T value) {
  cudaMemset(d, value, 64);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaMemset' sets each byte, so it cannot make each 'double' equal 'value'
  // CHECK: note: 'fill' is called here
}

void values(float *f, double *d, int *i, char *c, float unknown, cudaStream_t s) {
  cudaMemset(f, 1.0f, 64);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaMemset' sets each byte, so it cannot make each 'float' equal '1.0f'; fill them with a kernel or a copy [gpu-memset-value]
  cudaMemsetAsync(i, 1, 64, s);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} each 'int' equal '1'
  cudaMemset2D(i, 64, INT_MAX, 64, 2);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} equal 'INT_MAX'
  cudaMemset(f, unknown, 64);
  // STRICT: :[[@LINE-1]]:{{.*}} warning: {{.*}} equal 'unknown'
  fill(d, 0.5);

  cudaMemset(f, 0, 64);
  cudaMemset(f, 0.0f, 64);
  fill(f, 0.0f);
  cudaMemset(i, -1, 64);
  cudaMemset(i, 0xff, 64);
  cudaMemset(i, 0x3f, 64);
  cudaMemset(i, 0x01010101, 64);
  cudaMemset(c, 1, 64);
  cudaMemset(i, 1, 1);
}

void staysOnTheCpu(int *i) { memset(i, 1, 64); }
