// RUN: %check=gpu-out-of-bounds %s -- | %expect %s

#include <stdlib.h>

void clause(int n) {
  float *a = malloc(n * sizeof *a);
#pragma acc enter data copyin(a[1:n])
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'copyin' covers 'a' up to byte 4,040
}

void mappedRange(int n) {
  float *a = malloc(n * sizeof *a);
#pragma acc parallel loop copyout(a[0:n - 1])
  for (int i = 0; i < n; ++i)
    a[i] = 0;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the compute region writes 'a' up to byte 4,036, but it is mapped up to byte 4,032
    // CHECK: :[[@LINE-4]]:{{.*}} note: the range is mapped here
}

// Left alone.

void subRangeAndPgiForm(int n) {
  float *a = malloc(n * sizeof *a), *b = malloc(n * sizeof *b);
#pragma acc parallel loop copyout(a[1:n - 2], b[n])
  for (int i = 1; i < n - 1; ++i)
    a[i] = b[i] = 0;
}
