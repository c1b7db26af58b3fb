// REQUIRES: cuda
// RUN: %check=gpu-async-lifetime %s -- | %expect %s
// RUN: %check=gpu-async-lifetime --strict %s -- | %expect %s --check-prefixes=CHECK,STRICT

#include <cuda.h>

static float *pinned() {
  float *h = (float *)malloc(64);
  cudaHostRegister(h, 64, 0);
  return h;
}
static void upload(float *d, const float *h, cudaStream_t s) {
  cudaMemcpyAsync(d, h, 64, cudaMemcpyHostToDevice, s);
}
static cudaStream_t newStream(unsigned flags = cudaStreamDefault) {
  cudaStream_t s;
  cudaStreamCreateWithFlags(&s, flags);
  return s;
}

void freed(float *d, cudaStream_t s) {
  float *h = pinned();
  upload(d, h, s);
  free(h);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'h' is freed while a copy on stream 's' may still use it; wait for stream 's' first [gpu-async-lifetime]
  // CHECK: note: the copy is queued here
  // CHECK: :[[@LINE-4]]:{{.*}} note: 'upload' is called here
}

void otherStream(float *d) {
  cudaStream_t a = newStream(), b = newStream();
  float *h = pinned();
  upload(d, h, a);
  cudaStreamSynchronize(b);
  free(h);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'h' is freed
}

void nonBlockingStream(float *d, float *other) {
  float *h = pinned();
  upload(d, h, newStream(cudaStreamNonBlocking));
  cudaMemcpy(other, d + 16, 4, cudaMemcpyDeviceToHost);
  free(h);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'h' is freed
}

void eventTooEarly(float *d) {
  cudaStream_t s = newStream();
  cudaEvent_t done;
  cudaEventCreate(&done);
  float *h = pinned();
  cudaEventRecord(done, s);
  upload(d, h, s);
  cudaEventSynchronize(done);
  free(h);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'h' is freed
}

struct Staging {
  float *data = pinned();
  ~Staging() { free(data); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} is freed
  // CHECK: note: 'Staging::~Staging' is called here
};
void destructor(float *d, cudaStream_t s) {
  Staging block;
  upload(d, block.data, s);
}

void registered(float *d, float *h, cudaStream_t s) {
  cudaHostRegister(h, 64, 0);
  upload(d, h, s);
  cudaHostUnregister(h);
  // STRICT: :[[@LINE-1]]:{{.*}} warning: 'h' is unregistered
}

__global__ void read(const float *h, float *d) { *d = *h; }
void kernel(float *d) {
  float *h = pinned();
  read<<<1, 1>>>(h, d);
  free(h);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'h' is freed while a kernel on the default stream may still use it
}

void driver(CUdeviceptr d, CUstream s) {
  void *h;
  cuMemAllocHost(&h, 64);
  cuMemcpyDtoHAsync(h, d, 64, s);
  cuMemFreeHost(h);
  // STRICT: :[[@LINE-1]]:{{.*}} warning: 'h' is freed
}

void waitsWithNoPromise(float *d, cudaStream_t s) {
  float *h;
  cudaMallocHost(&h, 64);
  upload(d, h, s);
  cudaFreeHost(h);
  // STRICT: :[[@LINE-1]]:{{.*}} warning: 'h' is freed
}

void pageable(float *d, cudaStream_t s) {
  float h[16] = {};
  upload(d, h, s);
}
// STRICT: :[[@LINE-1]]:{{.*}} warning: 'h' goes out of scope while a copy

// Left alone.

void waitElsewhere();
void covered(float *d, float *other, int how) {
  cudaStream_t s = newStream(), follower = newStream();
  cudaEvent_t done;
  cudaEventCreate(&done);
  float *h = pinned();
  upload(d, h, s);
  cudaEventRecord(done, s);
#define CASE(n, wait) case n: wait; free(h); return;
  switch (how) {
    CASE(0, cudaStreamSynchronize(s))
    CASE(1, cudaDeviceSynchronize())
    CASE(2, cudaEventSynchronize(done))
    CASE(3, cudaStreamWaitEvent(follower, done); cudaStreamSynchronize(follower))
    CASE(4, cudaMemcpy(other, d, 4, cudaMemcpyDeviceToHost))
    CASE(5, while (cudaStreamQuery(s) == cudaErrorNotReady);)
    CASE(6, waitElsewhere())
  }
}

void sameFlag(float *d, cudaStream_t s, bool async) {
  float *h = pinned();
  if (async)
    upload(d, h, s);
  if (async)
    cudaStreamSynchronize(s);
  free(h);
}

void manyStreams(float *d, int n) {
  cudaStream_t streams[64];
  float *h = pinned();
  for (int i = 0; i < n; ++i)
    upload(d, h, streams[i] = newStream());
  for (int i = 0; i < n; ++i)
    cudaStreamSynchronize(streams[i]);
  free(h);
}

void captured(float *d, cudaStream_t s, cudaGraph_t *graph) {
  float *h = pinned();
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  upload(d, h, s);
  cudaStreamEndCapture(s, graph);
  free(h);
}

void managed(float *d) {
  float *m;
  cudaMallocManaged(&m, 64);
  read<<<1, 1>>>(m, d);
  cudaFree(m);
}
