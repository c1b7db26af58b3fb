// REQUIRES: cuda
// RUN: %check='gpu-*' %s -- | %expect %s

// What a reset or the end of a context frees, and which asynchronous copies are done on return.

#include <cuda.h>

__global__ void put(int *p) { *p = 1; }

void poolOutlivesReset(cudaMemPool_t pool) {
  int *d;
  cudaMallocFromPoolAsync(&d, sizeof *d, pool, 0);
  cudaDeviceSynchronize();
  cudaDeviceReset();
  cudaFreeAsync(d, 0);
}

void resetFreesTheRest() {
  int *d, *h;
  cudaMalloc(&d, sizeof *d);
  cudaMallocHost(&h, sizeof *h);
  cudaDeviceReset();
}

void resetOfAnotherDevice() {
  int *d;
  cudaSetDevice(0);
  cudaMalloc(&d, sizeof *d);
  cudaSetDevice(1);
  cudaDeviceReset();
  cudaSetDevice(0);
  put<<<1, 1>>>(d);
  cudaFree(d);
}

void primaryContextReleased(CUdevice device) {
  CUcontext context;
  CUdeviceptr d;
  cuDevicePrimaryCtxRetain(&context, device);
  cuCtxPushCurrent(context);
  cuMemAlloc(&d, 64);
  cuCtxPopCurrent(nullptr);
  cuDevicePrimaryCtxRelease(device);
}

void otherContextDestroyed(CUdevice device) {
  CUcontext kept, scratch;
  CUdeviceptr a, b;
  cuCtxCreate(&kept, nullptr, 0, device);
  cuMemAlloc(&a, 64);
  cuCtxCreate(&scratch, nullptr, 0, device);
  cuMemAlloc(&b, 64);
  cuCtxDestroy(scratch);
  cuMemsetD8(a, 0, 64);
  cuMemFree(a);
  cuCtxDestroy(kept);
}

struct Context {
  CUcontext handle;
  Context() { cuCtxCreate(&handle, nullptr, 0, 0); }
  ~Context() { cuCtxDestroy(handle); }
};
void contextOwnedByObject() {
  Context context;
  CUdeviceptr d;
  size_t pitch;
  cuMemAllocPitch(&d, &pitch, 64, 4, 4);
}

int hostToHostByDefault(cudaStream_t stream) {
  int *locked, plain[4] = {1, 2, 3, 4};
  cudaMallocHost(&locked, sizeof plain);
  cudaMemcpyAsync(locked, plain, sizeof plain, cudaMemcpyDefault, stream);
  int first = locked[0];
  cudaFreeHost(locked);
  return first;
}

int hostToHostRows(cudaStream_t stream) {
  char *from, *to;
  cudaMallocHost(&from, 64);
  cudaMallocHost(&to, 64);
  from[0] = 1;
  cudaMemcpy2DAsync(to, 16, from, 16, 16, 4, cudaMemcpyHostToHost, stream);
  from[0] = 2;
  int first = to[0];
  cudaFreeHost(from);
  cudaFreeHost(to);
  return first;
}

void usedAfterReset() {
  int *d;
  cudaMalloc(&d, sizeof *d);
  cudaDeviceReset();
  cudaMemset(d, 0, sizeof *d);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} after 'cudaDeviceReset' has freed it
}

int deviceToHostIsNotDone(const int *d, cudaStream_t stream) {
  int *locked;
  cudaMallocHost(&locked, sizeof *locked);
  cudaMemcpyAsync(locked, d, sizeof *locked, cudaMemcpyDeviceToHost, stream);
  int first = *locked;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'locked' while a copy
  cudaStreamSynchronize(stream);
  cudaFreeHost(locked);
  return first;
}
