// Two streams that use one buffer need something that orders them.
// REQUIRES: cuda
// RUN: %check=gpu-* %s -- | %expect %s

__global__ void fill(float *a) { a[threadIdx.x] = threadIdx.x; }
__global__ void add(const float *a, float *b) { b[threadIdx.x] += a[threadIdx.x]; }
static cudaStream_t newStream(unsigned flags = cudaStreamDefault) {
  cudaStream_t s;
  cudaStreamCreateWithFlags(&s, flags);
  return s;
}

void unordered(float *a, float *b) {
  cudaStream_t first = newStream(), second = newStream();
  fill<<<1, 64, 0, first>>>(a);
  add<<<1, 64, 0, second>>>(a, b);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: a kernel on stream 'second' reads 'a' while a kernel on stream 'first' may still write it; wait for stream 'first' first, with an event and 'cudaStreamWaitEvent' [gpu-missing-sync]
  // CHECK: :[[@LINE-3]]:{{.*}} note: the kernel is queued here; 'cudaStreamSynchronize' would wait for it
}

void eventRecordedAgain(float *a, float *b) {
  cudaStream_t first = newStream(), second = newStream(), third = newStream();
  cudaEvent_t done;
  cudaEventCreate(&done);
  fill<<<1, 64, 0, first>>>(a);
  cudaEventRecord(done, first);
  cudaEventRecord(done, third);
  cudaStreamWaitEvent(second, done);
  add<<<1, 64, 0, second>>>(a, b);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: a kernel on stream 'second' reads 'a'
}

void nonBlocking(float *b) {
  static float *a;
  cudaMalloc(&a, 256);
  cudaStream_t own = newStream(cudaStreamNonBlocking);
  cudaMemset(a, 0, 256);
  add<<<1, 64, 0, own>>>(a, b);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: a kernel on stream 'own' reads 'a' while a memset on the default stream
}

void pageableUpload(float *b) {
  static float *a;
  float values[64] = {};
  cudaMalloc(&a, 256);
  cudaStream_t own = newStream(cudaStreamNonBlocking);
  cudaMemcpy(a, values, 256, cudaMemcpyHostToDevice);
  values[0] = 1;
  add<<<1, 64, 0, own>>>(a, b);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: a kernel on stream 'own' reads 'a' while a copy on the default stream
}

void wrongElement(float *a, float *b, int count) {
  cudaStream_t all[32];
  for (int i = 0; i < count; ++i)
    cudaStreamCreate(&all[i]);
  for (int i = 0; i + 1 < count; ++i) {
    fill<<<1, 64, 0, all[i]>>>(a + 64 * i);
    add<<<1, 64, 0, all[i + 1]>>>(a + 64 * i, b + 64 * i);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: a kernel on stream 'all(i + 1)' reads 'a' while a kernel on stream 'all(i)'
  }
}

void oneScratchForAll(float *scratch, int count) {
  cudaStream_t all[32];
  for (int i = 0; i < count; ++i)
    cudaStreamCreate(&all[i]);
  for (int i = 0; i < count; ++i)
    fill<<<1, 64, 0, all[i]>>>(scratch);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: a kernel on another stream 'all(i)' writes 'scratch'
}

void swapped(float *a, float *b, float *host, int steps) {
  cudaStream_t compute = newStream(), output = newStream();
  cudaEvent_t done;
  cudaEventCreate(&done);
  cudaHostRegister(host, 256, 0);
  for (int step = 0; step < steps; ++step) {
    add<<<1, 64, 0, compute>>>(a, b);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: a kernel on stream 'compute' writes 'a' while a copy on stream 'output' may still read it
    cudaEventRecord(done, compute);
    cudaStreamWaitEvent(output, done);
    cudaMemcpyAsync(host, a, 256, cudaMemcpyDeviceToHost, output);
    float *spare = a;
    a = b;
    b = spare;
  }
}

void noBackPressure(float *a, float *b, float *sum, int steps) {
  cudaStream_t producer = newStream(), consumer = newStream();
  cudaEvent_t ready;
  cudaEventCreate(&ready);
  float *halves[] = {a, b};
  for (int step = 0; step < steps; ++step) {
    fill<<<1, 64, 0, producer>>>(halves[step % 2]);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: a kernel on stream 'producer' writes 'a' while a kernel on stream 'consumer' may still read it
    cudaEventRecord(ready, producer);
    cudaStreamWaitEvent(consumer, ready);
    add<<<1, 64, 0, consumer>>>(halves[step % 2], sum);
  }
}

struct Pipeline {
  Pipeline() {
    cudaStreamCreate(&copies);
    cudaStreamCreate(&kernels);
  }
  void step(const float *from, float *a, float *b);
  cudaStream_t copies, kernels;
};
void Pipeline::step(const float *from, float *a, float *b) {
  cudaMemcpyAsync(a, from, 256, cudaMemcpyHostToDevice, copies);
  add<<<1, 64, 0, kernels>>>(a, b);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: a kernel on stream 'kernels' reads 'a' while a copy on stream 'copies'
}

// Left alone.

// Setting up takes longer than the end of a staged copy.
void uploadThenSetUp(float *b) {
  static float *a;
  float values[64] = {};
  cudaMalloc(&a, 256);
  cudaMemcpy(a, values, 256, cudaMemcpyHostToDevice);
  add<<<1, 64, 0, newStream(cudaStreamNonBlocking)>>>(a, b);
}

void prefetch(const float *host, float *sum) {
  static float *both;
  cudaMalloc(&both, 512);
  cudaMemset(both, 0, 512);
  cudaDeviceSynchronize();
  cudaStream_t copies = newStream(), kernels = newStream();
  for (int i = 0; i < 100; ++i) {
    cudaMemcpyAsync(both + (i + 1) % 2 * 64, host, 256, cudaMemcpyHostToDevice, copies);
    add<<<1, 64, 0, kernels>>>(both + i % 2 * 64, sum);
    cudaDeviceSynchronize();
  }
}

void throughAThird(float *a, float *b) {
  cudaStream_t first = newStream(), second = newStream(), third = newStream();
  cudaEvent_t one, two;
  cudaEventCreate(&one);
  cudaEventCreate(&two);
  fill<<<1, 64, 0, first>>>(a);
  cudaEventRecord(one, first);
  cudaStreamWaitEvent(third, one);
  cudaEventRecord(two, third);
  cudaStreamWaitEvent(second, two);
  add<<<1, 64, 0, second>>>(a, b);
}

void throughTheDefaultStream(float *a, float *b) {
  cudaStream_t first = newStream(), second = newStream();
  cudaEvent_t mark;
  cudaEventCreate(&mark);
  fill<<<1, 64, 0, first>>>(a);
  cudaEventRecord(mark);
  add<<<1, 64, 0, second>>>(a, b);
}

void mayBeTheSame(float *a, float *b, cudaStream_t first, cudaStream_t second) {
  fill<<<1, 64, 0, first>>>(a);
  add<<<1, 64, 0, second>>>(a, b);
}

void chunks(float *a, float *b, float *host, int count) {
  cudaStream_t all[32];
  for (int i = 0; i < count; ++i)
    cudaStreamCreateWithFlags(&all[i], cudaStreamNonBlocking);
  for (int i = 0; i < count; ++i)
    fill<<<1, 64, 0, all[i]>>>(a + 64 * i);
  for (int i = 0; i < count; ++i)
    add<<<1, 64, 0, all[i]>>>(a + 64 * i, b + 64 * i);
  for (int i = 0; i < count; ++i)
    cudaStreamSynchronize(all[i]);
  cudaMemcpy(host, b, 256 * count, cudaMemcpyDeviceToHost);
}

__global__ void half(float *grid, int first) { grid[blockIdx.x * 128 + first + threadIdx.x] = blockIdx.x; }
void leftAndRight(float *grid, const float *edge) {
  cudaStream_t left = newStream(), right = newStream(), border = newStream();
  half<<<32, 63, 0, left>>>(grid, 1);
  half<<<32, 64, 0, right>>>(grid, 64);
  cudaMemcpy2DAsync(grid + 128, 512, edge, 4, 4, 31, cudaMemcpyHostToDevice, border);
}

__global__ void produce(float *a, int *ready) { a[0] = 2; __threadfence(); atomicExch(ready, 1); }
__global__ void consume(const float *a, float *b, int *ready) { while (atomicAdd(ready, 0) == 0); b[0] = a[0]; }
void byAFlag(float *a, float *b, int *ready) {
  cudaStream_t first = newStream(), second = newStream();
  produce<<<1, 1, 0, first>>>(a, ready);
  consume<<<1, 1, 0, second>>>(a, b, ready);
}

void waitOnOnePath(float *a, float *b, bool overlaps) {
  cudaStream_t first = newStream(), second = newStream();
  if (overlaps)
    fill<<<1, 64, 0, first>>>(a);
  else
    fill<<<1, 64, 0, second>>>(a);
  if (overlaps)
    cudaStreamSynchronize(first);
  add<<<1, 64, 0, second>>>(a, b);
}
