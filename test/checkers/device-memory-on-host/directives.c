// Inside `host_data` and `use_device_ptr`, a name stands for the device's copy.
// RUN: %check=gpu-* %s -- -fopenacc | %expect %s
// RUN: %check=gpu-* %s -- -fopenmp --offload-arch=sm_80 -DOMP | %expect %s
// RUN: %check=gpu-* %s -- -acc -gpu=mem:managed | %expect %s --check-prefix=SHARED
// SHARED-NOT: gpu-

#include <stdlib.h>

void library(double *onDevice);
static double head(const double *v) { return v[0]; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: host code reads 'v', which is in device memory; move this out of the construct

double run(int n) {
  double *a = calloc(n, sizeof *a), first;
#ifdef OMP
#pragma omp target data map(a[0 : n])
#else
#pragma acc data copy(a[0 : n])
#endif
  {
#ifdef OMP
#pragma omp target data use_device_ptr(a)
#else
#pragma acc host_data use_device(a)
#endif
    {
      first = head(a);
      library(a);
    }
  }
  first += a[0];
  free(a);
  return first;
}
