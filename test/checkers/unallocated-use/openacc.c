// RUN: %check=gpu-unallocated-use %s -- | %expect %s

void clause(int n) {
  float *x = 0;
#pragma acc enter data copyin(x[0:n])
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'copyin' is given 'x', which is null on this path
}
