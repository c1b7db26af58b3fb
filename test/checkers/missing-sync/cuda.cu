// REQUIRES: cuda
// RUN: %check=gpu-missing-sync %s -- | %expect %s
// RUN: %check=gpu-missing-sync --strict %s -- | %expect %s --check-prefixes=CHECK,STRICT

#include <cstring>
#include <vector>

static float *pinned(int n = 16) {
  float *h;
  cudaMallocHost(&h, n * sizeof(float));
  return h;
}
static float *managed() {
  float *m;
  cudaMallocManaged(&m, 64);
  return m;
}
static cudaStream_t newStream() {
  cudaStream_t s;
  cudaStreamCreate(&s);
  return s;
}
__global__ void fill(float *x) { x[threadIdx.x] = 1; }
__global__ void peek(const float *x, float *out) { out[threadIdx.x] = x[threadIdx.x]; }

float readsTooEarly(const float *d, cudaStream_t s) {
  float *h = pinned();
  cudaMemcpyAsync(h, d, 64, cudaMemcpyDeviceToHost, s);
  return h[3];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'h' while a copy on stream 's' may still write it; wait for stream 's' first [gpu-missing-sync]
  // CHECK: :[[@LINE-3]]:{{.*}} note: the copy is queued here
}

void reusesTooEarly(float *d, const float *source, cudaStream_t s, int steps) {
  float *h = pinned();
  for (int i = 0; i < steps; ++i) {
    memcpy(h, source + 16 * i, 64);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the host writes 'h' while a copy
    cudaMemcpyAsync(d + 16 * i, h, 64, cudaMemcpyHostToDevice, s);
  }
}

float afterAKernel() {
  float *m = managed();
  fill<<<1, 16>>>(m);
  return m[5];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'm' while a kernel on the default stream may still write it
}

void otherStream(float *out) {
  cudaStream_t a = newStream(), b = newStream();
  float *m = managed();
  fill<<<1, 16, 0, a>>>(m);
  peek<<<1, 16, 0, b>>>(m, out);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: a kernel on stream 'b' reads 'm' while a kernel on stream 'a'
}

static std::vector<float *> pool;
void pooled(float *d, cudaStream_t s) {
  float *h = pinned();
  cudaMemcpyAsync(d, h, 64, cudaMemcpyHostToDevice, s);
  pool.push_back(h);
  pool.back()[0] = 1;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host writes 'h'
}

float pageable(const float *d) {
  float h[16];
  cudaMemcpyAsync(h, d, 64, cudaMemcpyDeviceToHost);
  return h[0];
  // STRICT: :[[@LINE-1]]:{{.*}} warning: the host reads 'h'
}

float otherManagedMemory() {
  float *a = managed(), *b = managed();
  fill<<<1, 16>>>(a);
  return b[0];
  // STRICT: :[[@LINE-1]]:{{.*}} warning: the host reads 'b' while a kernel on the default stream may still run
}

// Left alone.

void ordered(float *out) {
  cudaStream_t a = newStream(), b = newStream();
  cudaEvent_t done;
  cudaEventCreate(&done);
  float *m = managed();
  fill<<<1, 16, 0, a>>>(m);
  peek<<<1, 16>>>(m, out);
  fill<<<1, 16, 0, b>>>(m);
  cudaEventRecord(done, b);
  cudaStreamWaitEvent(a, done);
  peek<<<1, 16, 0, a>>>(m, out);
  cudaStreamSynchronize(a);
  m[0] = 0;
}

float bothRead(float *d, cudaStream_t s) {
  float *h = pinned();
  cudaMemcpyAsync(d, h, 64, cudaMemcpyHostToDevice, s);
  return h[0];
}

void ownChunks(float *d, int chunks, int size) {
  float *h = pinned(chunks * size);
  for (int c = 0; c < chunks; ++c) {
    for (int i = 0; i < size; ++i)
      h[c * size + i] = i;
    cudaMemcpyAsync(d + c * size, h + c * size, size * sizeof(float), cudaMemcpyHostToDevice, newStream());
  }
}

void polls() {
  float *h = pinned();
  fill<<<1, 1>>>(h);
  while (*(volatile float *)h == 0)
    ;
}

__global__ void spin(volatile float *latch) {
  while (*latch == 0)
    ;
}
void releasesAKernel() {
  float *latch = pinned();
  spin<<<1, 1>>>(latch);
  *latch = 1;
}

// Two streams take turns at the chunks, so neither meets the other's.
void take_turns(float *device, int chunks) {
  cudaStream_t even, odd;
  cudaStreamCreate(&even);
  cudaStreamCreate(&odd);
  float *host;
  cudaMallocHost(&host, (chunks + 2) * 16 * sizeof(float));
  cudaMemcpyAsync(device, host + 16, 16 * sizeof(float), cudaMemcpyHostToDevice, odd);
  for (int chunk = 0; chunk < chunks; chunk++)
    if (chunk % 2 == 0)
      cudaMemcpyAsync(host + 16 * chunk, device + 16, 16 * sizeof(float), cudaMemcpyDeviceToHost, even);
  cudaDeviceSynchronize();
  cudaFreeHost(host);
}
