// RUN: %check=gpu-acc-stale-data %s -- -fopenacc | %expect %s
#include <openacc.h>
#include <stdlib.h>

void never_computed(int n) {
  float *a = calloc(n, sizeof(float));
#pragma acc enter data create(a[0:n])
#pragma acc update host(a[0:n])
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this update overwrites 'a' on the host, but nothing has written its device copy
#pragma acc exit data delete(a[0:n])
  free(a);
}

void rows_are_computed(int n) {
  double **e = malloc(10 * sizeof(double *));
  for (int x = 0; x < 10; ++x)
    e[x] = calloc(n, sizeof(double));
#pragma acc enter data create(e[0:10][0:n])
  for (int x = 0; x < 10; ++x) {
#pragma acc parallel loop present(e[x:1][0:n])
    for (int y = 0; y < n; ++y)
      e[x][y] = y;
#pragma acc update host(e[x:1][0:n])
  }
#pragma acc exit data delete(e[0:10][0:n])
}

#pragma acc routine seq
void fill(float *device, int n);

void a_library_computes(int n) {
  float *a = calloc(n, sizeof(float));
#pragma acc enter data create(a[0:n])
#pragma acc host_data use_device(a)
  fill(a, n);
#pragma acc update host(a[0:n])
#pragma acc exit data delete(a[0:n])
  free(a);
}

void a_function_out_of_sight_computes(int n) {
  float *a = calloc(n, sizeof(float));
#pragma acc data create(a[0:n])
  {
    fill(a, n);
#pragma acc update self(a[0:n])
  }
  free(a);
}

struct Field {
  float *values;
  int n;
};

void a_member_is_computed(int n) {
  struct Field f = {calloc(n, sizeof(float)), n};
#pragma acc enter data copyin(f) create(f.values[0:n])
#pragma acc parallel loop present(f)
  for (int i = 0; i < n; ++i)
    f.values[i] = i;
#pragma acc update host(f.values[0:n])
#pragma acc exit data delete(f.values[0:n], f)
  free(f.values);
}

void the_runtime_copies(const float *from, int n) {
  float *a = calloc(n, sizeof(float));
  acc_memcpy_to_device(acc_create(a, n * sizeof(float)), (void *)from, n * sizeof(float));
  acc_update_self(a, n * sizeof(float));
  acc_delete(a, n * sizeof(float));
  free(a);
}

void a_routine_computes(int n) {
  float *a = calloc(n, sizeof(float));
#pragma acc enter data create(a[0:n])
#pragma acc parallel present(a)
  fill(a, n);
#pragma acc update host(a[0:n])
#pragma acc exit data delete(a[0:n])
  free(a);
}

void a_routine_computes_what_is_read_next(float *out, int n) {
  float *a = calloc(n, sizeof(float));
#pragma acc data create(a[0:n]) copyout(out[0:n])
  {
#pragma acc parallel loop
    for (int i = 0; i < n; ++i) {
      fill(&a[i], 1);
      out[i] = a[i];
    }
#pragma acc parallel loop
    for (int i = 0; i < n; ++i)
      out[i] += a[i];
  }
  free(a);
}
