// REQUIRES: context-events
// RUN: %check='gpu-*' %s -- | %expect %s

// The driver's attributes tell the side, and an event of a context covers all its streams.

#include <cstdlib>
#include <cuda.h>

static void dropByDriver(void *p) {
  unsigned type = 0;
  if (cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, (CUdeviceptr)p) != CUDA_SUCCESS)
    free(p);
  else if (type == CU_MEMORYTYPE_HOST)
    cudaFreeHost(p);
  else
    cudaFree(p);
}

void driverAttribute() {
  void *a = malloc(64), *b, *c;
  cudaMallocHost(&b, 64);
  cudaMalloc(&c, 64);
  dropByDriver(a);
  dropByDriver(b);
  dropByDriver(c);
}

__global__ void put(int *p) { *p = 1; }
__managed__ int answer;
int contextEvent(CUcontext context, CUevent event, cudaStream_t a, cudaStream_t b) {
  put<<<1, 1, 0, a>>>(&answer);
  cuCtxRecordEvent(context, event);
  cudaStreamWaitEvent(b, event);
  cudaStreamSynchronize(b);
  return answer;
}

int contextWaitsForEvent(CUcontext context, CUevent event) {
  cudaStream_t a, b;
  cudaStreamCreateWithFlags(&a, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&b, cudaStreamNonBlocking);
  put<<<1, 1, 0, a>>>(&answer);
  cuEventRecord(event, a);
  cuCtxWaitEvent(context, event);
  int copy;
  cudaMemcpyAsync(&copy, &answer, sizeof copy, cudaMemcpyDefault, b);
  cudaStreamSynchronize(b);
  return answer;
}

int recordedTooEarly(CUcontext context) {
  CUevent event;
  cuEventCreate(&event, 0);
  cuCtxRecordEvent(context, event);
  put<<<1, 1>>>(&answer);
  cuEventSynchronize(event);
  return answer;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'answer' while a kernel on the default stream may still write it
}
