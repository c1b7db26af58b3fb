// One mistake is one finding: exhaustion goes before the VLA and the allocation.
// RUN: %check=gpu-device-* %s -- | %expect %s
// RUN: %check=gpu-device-heap-exhaustion %s --config='{CheckOptions: {gpu.ResidentThreads: 100}}' -- | count 0

#include <stdlib.h>

#pragma acc routine seq
static double withVla(int n) {
  double work[n];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 15,360 blocks of 4,096 bytes{{.*}} set NVCOMPILER_ACC_CUDA_HEAPSIZE to 512 MiB [gpu-device-heap-exhaustion]
  return work[0] = n;
}

int main(void) {
  static double out[100000];
#pragma acc parallel loop
  for (int i = 0; i < 100000; ++i)
    out[i] = withVla(512);
#pragma acc parallel loop
  for (int i = 0; i < 100000; ++i)
    free(malloc(4096));
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [gpu-device-heap-exhaustion]
#pragma acc parallel loop gang vector num_gangs(2) vector_length(32)
  for (int i = 0; i < 100000; ++i)
    free(malloc(4096));
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [gpu-device-allocation]
}
