// Stream-ordered memory, and the addresses that a graph holds.
// REQUIRES: cuda
// RUN: %check=gpu-* %s -- | %expect %s

__global__ void fill(float *a) { a[threadIdx.x] = threadIdx.x; }
__global__ void add(const float *a, float *b) { b[threadIdx.x] += a[threadIdx.x]; }
static cudaStream_t newStream(unsigned flags = cudaStreamDefault) {
  cudaStream_t s;
  cudaStreamCreateWithFlags(&s, flags);
  return s;
}

void freedElsewhere() {
  cudaStream_t own = newStream(), other = newStream();
  float *a;
  cudaMallocAsync(&a, 256, own);
  fill<<<1, 64, 0, own>>>(a);
  cudaFreeAsync(a, other);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'a' is freed on stream 'other' while a kernel on stream 'own' may still use it; wait for stream 'own' first [gpu-async-lifetime]
}

void usedElsewhere() {
  cudaStream_t own = newStream(), other = newStream();
  float *a;
  cudaMallocAsync(&a, 256, own);
  fill<<<1, 64, 0, other>>>(a);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: a kernel on stream 'other' uses 'a' while its allocation on stream 'own' may not be done
  cudaFreeAsync(a, other);
}

void freedAtOnce(cudaStream_t own) {
  float *a;
  cudaMallocAsync(&a, 256, own);
  fill<<<1, 64, 0, own>>>(a);
  cudaFree(a);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'a' is freed while a kernel on stream 'own'
}

static cudaGraphExec_t capture(float *a, const float *from, cudaStream_t s) {
  cudaGraph_t graph;
  cudaGraphExec_t run;
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  if (from)
    cudaMemcpyAsync(a, from, 256, cudaMemcpyHostToDevice, s);
  fill<<<1, 64, 0, s>>>(a);
  cudaStreamEndCapture(s, &graph);
  cudaGraphInstantiate(&run, graph, 0);
  cudaGraphDestroy(graph);
  return run;
}

void grown(cudaStream_t s) {
  float *a;
  cudaMalloc(&a, 256);
  cudaGraphExec_t run = capture(a, nullptr, s);
  cudaFree(a);
  cudaMalloc(&a, 512);
  cudaGraphLaunch(run, s);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this graph uses 'a', which has been freed; keep it until the graph's last launch is done [gpu-async-lifetime]
  cudaFree(a);
}

static cudaGraphExec_t withConstants(float *a, cudaStream_t s) {
  float constants[64] = {};
  return capture(a, constants, s);
}
void outOfScope(float *a, cudaStream_t s) {
  cudaGraphLaunch(withConstants(a, s), s);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this graph uses 'constants', which has gone out of scope
}

float readTooEarly(cudaStream_t s) {
  static float *m;
  cudaMallocManaged(&m, 256);
  cudaGraphExec_t run = capture(m, nullptr, s);
  m[0] = 1;
  cudaGraphLaunch(run, s);
  return m[0];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'm' while a graph on stream 's'
}

// Left alone.

void changeNodes(cudaGraphExec_t run);
void updated(cudaStream_t s) {
  float *a;
  cudaMalloc(&a, 256);
  cudaGraphExec_t run = capture(a, nullptr, s);
  cudaFree(a);
  changeNodes(run);
  cudaGraphLaunch(run, s);
}

void launchedTwice(float *a) {
  cudaStream_t first = newStream(), second = newStream();
  cudaGraphExec_t run = capture(a, nullptr, first);
  cudaGraphLaunch(run, first);
  cudaGraphLaunch(run, second);
}

void recordsAnEvent(float *a, cudaEvent_t done) {
  cudaStream_t first = newStream(), second = newStream();
  cudaGraph_t graph;
  cudaGraphExec_t run;
  cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal);
  fill<<<1, 64, 0, first>>>(a);
  cudaEventRecordWithFlags(done, first, cudaEventRecordExternal);
  cudaStreamEndCapture(first, &graph);
  cudaGraphInstantiate(&run, graph, 0);
  cudaGraphLaunch(run, first);
  cudaStreamWaitEvent(second, done);
  fill<<<1, 64, 0, second>>>(a);
}

void handedOver() {
  cudaStream_t own = newStream(), other = newStream();
  cudaEvent_t made;
  cudaEventCreate(&made);
  float *a;
  cudaMallocAsync(&a, 256, own);
  cudaEventRecord(made, own);
  cudaStreamWaitEvent(other, made);
  fill<<<1, 64, 0, other>>>(a);
  cudaFreeAsync(a, other);
}
