// The usual ways to give a kernel the elements of a Thrust vector.
// REQUIRES: cuda
// RUN: %check=gpu-* %s -- | %expect %s

#include <iostream>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>

// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} up to byte 512, but it has only 400
__global__ void byElement(float *a) { a[threadIdx.x] = 0; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} up to byte 512, but it has only 400
__global__ void resized(float *a) { a[threadIdx.x] = 0; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} up to byte 512, but it has only 400
__global__ void assigned(float *a) { a[threadIdx.x] = 0; }
__global__ void fits(float *a) { a[threadIdx.x] = 0; }

void run() {
  thrust::host_vector<float> onHost(100);
  thrust::device_vector<float> a(100), b, c;
  b.resize(100);
  c = onHost;
  byElement<<<1, 128>>>(thrust::raw_pointer_cast(&a[0]));
  resized<<<1, 128>>>(b.data().get());
  assigned<<<1, 128>>>(thrust::raw_pointer_cast(&c.front()));
  fits<<<1, 50>>>(thrust::raw_pointer_cast(&a[50]));
  // The host may use an element through its proxy.
  a[0] = b[1];
  a[1] += 2;
  float first = a[0];
  std::cout << a[2] << first << (a[3] == b[3]);
}
