// REQUIRES: cuda
// RUN: %check=gpu-device-vla %s -- | %expect %s

__device__ float smooth(int width) {
  float window[width];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'window' has the run-time size 'width' in device code, which CUDA does not allow
  // CHECK: note: 'smooth' is called here
  // CHECK: note: device code starts here, in kernel 'filter'
  window[0] = 1;
  return window[0];
}

__global__ void filter(float *out, int n) {
  extern __shared__ float tile[];
  float fixed[16];
  out[0] = smooth(n) + tile[0] + sizeof fixed;
}

__global__ void guarded(int n) {
#ifdef __CUDA_ARCH__
  float onlyInTheDevicePass[n];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'onlyInTheDevicePass'
#endif
}

__host__ __device__ int bothSides(int n) {
#ifndef __CUDA_ARCH__
  int onTheHost[n];
  return sizeof onTheHost;
#else
  return n;
#endif
}
__global__ void caller(int *out) { *out = bothSides(*out); }
