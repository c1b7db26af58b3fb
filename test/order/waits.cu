// Calls that only look like a wait, and other ways to queue work.
// REQUIRES: cuda
// RUN: %check=gpu-* %s -- | %expect %s
// RUN: %check=gpu-* %s -- --default-stream per-thread | %expect %s --check-prefixes=CHECK,THREAD

__global__ void fill(float *a) { a[threadIdx.x] = threadIdx.x; }
__global__ void add(const float *a, float *b) { b[threadIdx.x] += a[threadIdx.x]; }
static cudaStream_t newStream(unsigned flags = cudaStreamDefault) {
  cudaStream_t s;
  cudaStreamCreateWithFlags(&s, flags);
  return s;
}
static float *managed() {
  static float *m;
  cudaMallocManaged(&m, 256);
  return m;
}

float withinTheDevice() {
  static float *a, *b;
  cudaMalloc(&a, 256);
  cudaMalloc(&b, 256);
  float *m = managed();
  fill<<<1, 64>>>(m);
  cudaMemcpy(a, b, 256, cudaMemcpyDeviceToDevice);
  return m[0];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'm' while a kernel
}

float droppedAnswer() {
  float *m = managed();
  fill<<<1, 64>>>(m);
  cudaStreamQuery(0);
  return m[0];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'm'
}

float otherDevice() {
  float *m = managed();
  cudaSetDevice(0);
  fill<<<1, 64>>>(m);
  cudaSetDevice(1);
  cudaDeviceSynchronize();
  return m[0];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'm'
}

float defaultStream() {
  float *m = managed();
  fill<<<1, 64, 0, newStream()>>>(m);
  cudaStreamSynchronize(0);
  return m[0];
  // THREAD: :[[@LINE-1]]:{{.*}} warning: the host reads 'm'
}

float configured() {
  float *m = managed();
  cudaLaunchConfig_t config = {};
  config.gridDim = 1;
  config.blockDim = 64;
  config.stream = newStream(cudaStreamNonBlocking);
  cudaLaunchKernelEx(&config, fill, m);
  cudaStreamSynchronize(0);
  return m[0];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'm'
}

static void scale(void *data) { static_cast<float *>(data)[0] *= 2; }
float hostFunction() {
  float *m = managed();
  cudaLaunchHostFunc(newStream(), scale, m);
  return m[0];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'm' while a host function on
}

static void show(void *data) { static_cast<float *>(data)[1] = 0;
// CHECK: :[[@LINE-1]]:{{.*}} warning: a host function on stream 'other' writes 'm' while a kernel on stream 'own'
}
void hostFunctionElsewhere() {
  float *m = managed();
  cudaStream_t own = newStream(), other = newStream();
  fill<<<1, 64, 0, own>>>(m);
  cudaLaunchHostFunc(other, show, m);
}

// Left alone.

float polled() {
  float *m = managed();
  fill<<<1, 64>>>(m);
  while (cudaStreamQuery(0) == cudaErrorNotReady)
    ;
  return m[0];
}

float allDevices(int count) {
  float *m = managed();
  cudaSetDevice(2);
  fill<<<1, 64>>>(m);
  for (int device = 0; device < count; ++device) {
    cudaSetDevice(device);
    cudaDeviceSynchronize();
  }
  return m[0];
}

void wake();
static void finish(void *data) { scale(data); wake(); }
float woken() {
  float *m = managed();
  cudaStream_t own = newStream();
  fill<<<1, 64, 0, own>>>(m);
  cudaLaunchHostFunc(own, scale, m);
  cudaLaunchHostFunc(own, finish, m);
  return m[0];
}
