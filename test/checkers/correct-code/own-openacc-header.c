// RUN: split-file --leading-lines %s %t
// RUN: %check='gpu-*' %t/main.c -- -acc -I%t/swapped | %expect %s

// The values of the special queues are those of the header that the project uses.

//--- swapped/openacc.h
#define acc_async_noval (-2)
#define acc_async_sync (-1)
void acc_wait_async(int, int);

//--- main.c
#include <openacc.h>

static void produce(float *a, int queue) {
#pragma acc parallel loop copyout(a[0:64]) async(queue)
  for (int i = 0; i < 64; i++)
    a[i] = i;
}

float synchronousQueue(float *a) {
  produce(a, acc_async_sync);
  return a[0];
}

float hostWaits(float *a) {
  produce(a, 1);
  acc_wait_async(1, acc_async_sync);
  return a[0];
}

float defaultQueue(float *a) {
  produce(a, acc_async_noval);
  return a[0];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'a' while a copy on the default queue
}
