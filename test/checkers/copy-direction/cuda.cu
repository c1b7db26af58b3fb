// REQUIRES: cuda
// RUN: %check=gpu-copy-direction %s -- | %expect %s
// RUN: grep -v '^ *//' %s > %t.cu && %check=gpu-copy-direction --fix %t.cu -- > %t.out
// RUN: %check=gpu-copy-direction %t.cu -- | grep warning: | count 3
// RUN: %nvcc -c %t.cu -o %t.o

#include <cuda.h>

#define BUFFERS float h[16] = {}, *d; cudaMalloc(&d, 64)

void reversed() {
  BUFFERS;
  cudaMemcpy(d, h, 64, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaMemcpy' writes to the host here, but 'd' is in device memory [gpu-copy-direction]
}

void oneEnd(cudaStream_t s) {
  BUFFERS;
  cudaMemcpy2DAsync(d, 16, h, 16, 16, 4, cudaMemcpyDeviceToDevice, s);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaMemcpy2DAsync' reads from the device here, but 'h' is in host stack memory
}

void otherEndIsStillJudged() {
  float h[16], *pinned;
  cudaMallocHost(&pinned, 64);
  cudaMemcpy(h, pinned, 64, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} but 'h' is in host stack memory
}

void byName() {
  BUFFERS;
  cuMemcpyHtoD((CUdeviceptr)h, d, 64);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cuMemcpyHtoD' writes to the device here
}

void fill() {
  float h[16];
  cudaMemset(h, 0, 64);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaMemset' writes to the device here
}

void sideFromUse(float *a, float *b) {
  cudaMemcpy(a, b, 64, cudaMemcpyHostToDevice);
  cudaMemcpy(b, a, 64, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} but 'b' is in host memory
  // CHECK: :[[@LINE-3]]:{{.*}} note: 'b' is used as host memory here
}

// Left alone.

void fits(float *unknown, bool onDevice) {
  BUFFERS;
  float *managed;
  cudaMallocManaged(&managed, 64);
  cudaMemcpy(h, d, 64, cudaMemcpyDefault);
  cudaMemcpy(managed, d, 64, cudaMemcpyDeviceToHost);
  cudaMemcpy(managed, h, 64, cudaMemcpyHostToDevice);
  if (onDevice)
    cudaMemcpy(d, unknown, 64, cudaMemcpyDeviceToDevice);
  else
    cudaMemcpy(d, unknown, 64, cudaMemcpyHostToDevice);
  cudaMemcpy(unknown, d, 64, onDevice ? cudaMemcpyDeviceToDevice : cudaMemcpyDeviceToHost);
}

// A wrong copy of one member says nothing of where its object is.
struct Sized {
  int rows;
};
void afterWrongCopy(Sized &other, int *rows) {
  cudaMemcpy(rows, &other.rows, sizeof(int), cudaMemcpyDeviceToDevice);
  cudaMemcpy(rows, &other.rows, sizeof(int), cudaMemcpyHostToDevice);
}
