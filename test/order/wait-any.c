// The call that ends the loop has had nothing to wait for.
// RUN: %check=gpu-* %s -- | %expect %s

#include <openacc.h>

void drain(int *queues) {
  float a[64];
#pragma acc data copyout(a)
  {
    int next;
    while ((next = acc_wait_any(3, queues)) >= 0) {
      queues[next] = acc_async_sync;
#pragma acc parallel loop async(2)
      for (int i = 0; i < 64; ++i) a[i] = i;
    }
  }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'a' loses its device copy while a kernel on queue 2
}
