// RUN: %check=gpu-size-units %s -- | %expect %s

#include <openacc.h>
#include <stdlib.h>

void units(int n) {
  double *x = malloc(n * sizeof *x), *y = malloc(n * sizeof *y);
#pragma acc enter data copyin(x[0:n * sizeof(double)])
  // CHECK: :[[@LINE-1]]:{{.*}} warning: a size in bytes is used as a count of 'double'
  acc_copyin(y, n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'acc_copyin' takes a size in bytes
}
