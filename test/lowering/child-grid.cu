// REQUIRES: cuda
// RUN: gpu-tidy --coverage --verbose %s -- -rdc=true -arch=sm_80 2>&1 | FileCheck %s
__global__ void child(float *a) { a[threadIdx.x] = 1; }
__global__ void parent(float *a) { child<<<1, 32>>>(a); }
// CHECK: :[[@LINE-1]]:17: kernel: not judged, unsupported construct: a launch from device code

void run() {
  float *a;
  cudaMalloc(&a, 32 * sizeof(float));
  parent<<<1, 1>>>(a);
  cudaFree(a);
}
