// An element of Thrust's may be assigned to on the host.
// REQUIRES: cuda
// RUN: %check=gpu-uninitialized-memory %s -- | %expect %s

#include <thrust/device_ptr.h>

__global__ void assigned(const int *from, int *to) { *to = from[0]; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} reads 'from'
__global__ void wrapped(const int *from, int *to) { *to = from[0]; }

void run(int *out) {
  int *a, *b, *c;
  cudaMalloc(&a, 4);
  cudaMalloc(&b, 4);
  cudaMalloc(&c, 4);
  thrust::device_ptr<int> first(a), second(b), third(c);
  first[0] = 1;
  *second = 2;
  assigned<<<1, 1>>>(a, out);
  assigned<<<1, 1>>>(b, out);
  wrapped<<<1, 1>>>(c, out);
}
