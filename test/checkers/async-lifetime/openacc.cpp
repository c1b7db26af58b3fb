// RUN: %check=gpu-async-lifetime %s -- -acc | %expect %s

#include <cstdlib>
#include <openacc.h>
#include <vector>

void vectorDies(int n, int queue) {
  std::vector<float> v(n);
  float *p = v.data();
#pragma acc enter data copyin(p[0:n]) async(queue)
}
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'v' is freed while a copy on queue 'queue' may still use it

void otherQueue(int n) {
  float *p = (float *)malloc(n * sizeof(float));
  acc_create(p, n * sizeof(float));
  acc_copyout_async(p, n * sizeof(float), 1);
  acc_wait(2);
  free(p);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'p' is freed while a copy on queue 1
}

void arrayInNoClause(float *out) {
  float weights[4] = {};
#pragma acc parallel loop async present(out[0:4])
  for (int i = 0; i < 4; ++i)
    out[i] = weights[i];
}
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'weights' goes out of scope while a kernel on the default queue

int main() {
  float *a = new float[8], *b = new float[8];
#pragma acc data create(a[0:8], b[0:8])
  {
#pragma acc parallel loop async(1)
    for (int i = 0; i < 8; ++i)
      a[i] = b[i] = 0;
  }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: '{{a|b}}' loses its device copy while a kernel on queue 1
}

// Left alone.

void covered(int n) {
  std::vector<float> u(n), v(n), w(n), x(n);
  float *a = u.data(), *b = v.data(), *c = w.data(), *d = x.data();
#pragma acc enter data copyin(a[0:n]) async(1)
#pragma acc enter data copyin(b[0:n]) async(2) wait(1)
#pragma acc wait(2)
#pragma acc enter data copyin(c[0:n]) async(acc_async_sync)
#pragma acc enter data create(d[0:n]) async(3)
}

void allQueues(int n) {
  std::vector<float> v(n);
  float *p = v.data();
  for (int q = 0; q < n; ++q) {
#pragma acc update self(p[q:1]) async(q)
  }
#pragma acc wait
}
