// What a write on the host does to the two copies.
// RUN: %check=gpu-* %s -- | %expect %s

void steps(double *out, int n) {
  double same[64], other[64];
  same[0] = other[0] = 1;
#pragma acc data copyin(same, other) copyout(out[0 : n])
  {
    same[0] = 1;
    other[0] = 2;
#pragma acc parallel loop
    for (int i = 0; i < n; ++i) {
      out[i] = same[0];
      out[i] += other[0];
      // CHECK: :[[@LINE-1]]:{{.*}} warning: device code reads 'other', but the host has changed it
    }
  }
}

double boundary(double *a, int n) {
  double sum = 0;
#pragma acc data copyin(a[0 : n + 1])
  {
#pragma acc parallel loop
    for (int i = 0; i < n; ++i)
      a[i] *= 2;
    a[n] = 0;
    sum += a[n];
    for (int i = 0; i < n; ++i)
      sum += a[i];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'a', but device code has changed it
  }
  return sum;
}
