// REQUIRES: cuda
// RUN: %check=gpu-use-after-free %s -- | %expect %s

#include <vector>

static float *device() {
  float *d;
  cudaMalloc(&d, 64);
  return d;
}
__global__ void fill(float *x) { x[0] = 1; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'a' is used by device code after 'cudaFree' has freed it [gpu-use-after-free]
// CHECK: note: it is freed here

float uses(float *h, float *unknown, cudaStream_t s) {
  float *a = device(), *b = device(), *c = device(), *managed;
  cudaFree(a);
  fill<<<1, 1>>>(a);
  cudaFreeAsync(b, s);
  cudaMemcpyAsync(h, b, 64, cudaMemcpyDeviceToHost, s);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'b' is handed to the GPU after 'cudaFreeAsync' has freed it
  float *alias = c;
  cudaFree(c);
  cudaFree(alias);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'c' is freed again
  cudaFree(unknown);
  cudaFree(unknown);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'unknown' is freed again
  cudaMallocManaged(&managed, 4);
  cudaFree(managed);
  return *managed;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'managed' is used by the host
}

struct Owner {
  float *data = device();
  ~Owner() { cudaFree(data); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'data' is freed again
};
void copiedOwner() {
  Owner first;
  Owner second = first;
}

void freedInALoop(int steps) {
  float *d = device();
  for (int i = 0; i < steps; ++i) {
    cudaMemset(d, 0, 64);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'd' is handed to the GPU
    cudaFree(d);
  }
}

void reset() {
  float *d = device();
  cudaDeviceReset();
  cudaFree(d);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'd' is freed again after 'cudaDeviceReset' has freed it
}

struct Element {
  float *values = device();
  ~Element() { cudaFree(values); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'values' is freed again
};
void copiedIntoAVector() {
  std::vector<Element> list;
  list.push_back(Element());
}

// Left alone.

void right(bool early, int steps) {
  float *d = device();
  cudaFree(d);
  d = device();
  cudaMemset(d, 0, 64);
  if (early)
    cudaFree(d);
  if (!early)
    cudaFree(d);
  d = nullptr;
  cudaFree(d);
  for (int i = 0; i < steps; ++i) {
    float *next = device();
    cudaFree(d);
    d = next;
  }
  cudaFree(d);
}

void otherDevice() {
  cudaSetDevice(0);
  float *d = device();
  cudaSetDevice(1);
  cudaDeviceReset();
  cudaFree(d);
}

void allocatedByAGraph(cudaGraphExec_t graph, float *fromGraph) {
  cudaFree(fromGraph);
  cudaGraphLaunch(graph, 0);
  cudaFree(fromGraph);
}
