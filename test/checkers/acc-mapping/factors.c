// RUN: %check=gpu-* %s -- | %expect %s

#include <stdlib.h>

void points(int n, int dim) {
  if (dim < 2)
    return;
  float *x = calloc(n * dim, sizeof *x);
#pragma acc data copy(x[0 : n])
#pragma acc parallel loop present(x[0 : n * dim])
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'present' names a range of 'x' that is mapped only in part
  for (int i = 0; i < n * dim; ++i)
    x[i] += 1;
  free(x);
}
