// RUN: %check=gpu-host-memory-on-device %s -- -acc | %expect %s
// RUN: %check=gpu-host-memory-on-device %s -- -acc -gpu=managed | count 0
// RUN: %check=gpu-host-memory-on-device %s -- -ta=tesla:managed | count 0

#include <openacc.h>

void hostPointer(int n) {
  float *h = new float[n];
#pragma acc parallel loop deviceptr(h)
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'h' is listed as 'deviceptr' but points to host heap memory
  for (int i = 0; i < n; ++i)
    h[i] = 0;
}

// Left alone.

static void clear(float *d, int n) {
#pragma acc parallel loop deviceptr(d)
  for (int i = 0; i < n; ++i)
    d[i] = 0;
}
void devicePointers(int n) {
  float *h = new float[n];
  clear((float *)acc_malloc(n * sizeof(float)), n);
#pragma acc data create(h[0:n])
  {
    clear((float *)acc_deviceptr(h), n);
#pragma acc host_data use_device(h)
    clear(h, n);
  }
}

struct Field {
  float values[8];
  void mappedImplicitly() {
    float local[8] = {};
#pragma acc parallel loop
    for (int i = 0; i < 8; ++i)
      values[i] = local[i];
  }
};
void implicitThis() { Field().mappedImplicitly(); }
