// RUN: %check=gpu-sizeof-mismatch %s -- | %expect %s

#include <openacc.h>
#include <stdlib.h>

void routines(float *h, int n) {
  float *d = acc_malloc(n * sizeof(d));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'd' gets 8 bytes for each element
  acc_memcpy_to_device(d, h, n * sizeof(float));
  acc_copyin(h, n * sizeof(float *));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'acc_copyin' is given
}

void mapped(int n) {
  double *x = malloc(n * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'x' gets 4 bytes
#pragma acc enter data copyin(x[0:n])
}
