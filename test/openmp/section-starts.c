// RUN: %check=gpu-* %s -- | %expect %s

#include <stdlib.h>

void differences(int n) {
  double *a = calloc(n + 1, sizeof *a), *d = malloc((n + 1) * sizeof *d);
#pragma omp target teams distribute parallel for map(to : a[1 : n]) map(from : d[1 : n])
  for (int i = 1; i <= n; ++i)
    d[i] = a[i] - a[i - 1];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the target region reads 'a' from 8 bytes before its mapped part
  free(a);
  free(d);
}

void upperHalf(int n) {
  double *a = calloc(2 * n, sizeof *a);
#pragma omp target teams distribute parallel for map(a[n : n])
  for (int i = n; i < 2 * n; ++i)
    a[i] += 1;
  free(a);
}
