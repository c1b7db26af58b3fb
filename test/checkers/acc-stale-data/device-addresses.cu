// What is given the address from `host_data` uses the device copy.
// RUN: %check=gpu-acc-stale-data %s -- -fopenacc | %expect %s

#include <cstdlib>

__global__ void twice(const float *from, float *to) {
  to[threadIdx.x] = 2 * from[threadIdx.x];
}
void unknown(float *);

void blank() {
  float *a = (float *)calloc(32, 4), *b = (float *)malloc(128);
#pragma acc data create(a[0:32]) copyout(b[0:32])
  {
#pragma acc host_data use_device(a, b)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: device code reads 'a' before
    twice<<<1, 32>>>(a, b);
    cudaDeviceSynchronize();
  }
}

float notCopiedBack() {
  float *a = (float *)calloc(32, 4), *b = (float *)malloc(128);
#pragma acc data copyin(a[0:32]) create(b[0:32])
  {
#pragma acc host_data use_device(a, b)
    twice<<<1, 32>>>(a, b);
    cudaDeviceSynchronize();
  }
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the host reads 'b'
  return b[0];
}

float filled() {
  float *a = (float *)malloc(128), *b = (float *)malloc(128);
#pragma acc data create(a[0:32]) copyout(b[0:32])
  {
#pragma acc host_data use_device(a)
    unknown(a);
#pragma acc host_data use_device(a, b)
    twice<<<1, 32>>>(a, b);
    cudaDeviceSynchronize();
  }
  return b[0];
}
