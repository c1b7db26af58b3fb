// REQUIRES: cuda
// RUN: %check=gpu-mismatched-free %s -- | %expect %s
// RUN: grep -v '^ *//' %s > %t.cu && %check=gpu-mismatched-free --fix %t.cu -- > %t.out
// RUN: %check=gpu-mismatched-free %t.cu -- | grep warning: | count 4
// RUN: %nvcc -c %t.cu -o %t.o

#include <cuda.h>
#include <memory>

static float *device() {
  float *d;
  cudaMalloc(&d, 64);
  return d;
}
static float *pinned() {
  float *h;
  cudaMallocHost(&h, 64);
  return h;
}

bool pairs() {
  float *a = device(), *b = pinned(), *c = (float *)malloc(64), *d = device(), *e = pinned();
  free(a);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'free' is given 'a', which comes from 'cudaMalloc'; use 'cudaFree' [gpu-mismatched-free]
  delete[] b;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'array delete' is given 'b', which comes from 'cudaMallocHost'; use 'cudaFreeHost'
  cudaFree(c);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaFree' is given 'c', which comes from 'malloc'; use 'free'
  cudaFreeHost(d);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaFreeHost' is given 'd'
  return cudaFree(e) == cudaSuccess;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaFree' is given 'e'
}

class Staging {
  float *data;

public:
  Staging();
  ~Staging();
};
Staging::Staging() : data(pinned()) {}
Staging::~Staging() { free(data); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'free' is given 'data', which comes from 'cudaMallocHost'

// These have no fix.

bool others(bool onGpu) {
  float local[4];
  cudaFree(local);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaFree' is given 'local', which is in host stack memory
  cudaFree(device() + 4);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} which points 16 bytes into its block
  { std::unique_ptr<float> owner(device()); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'delete' is given
  float *either = onGpu ? device() : (float *)malloc(64);
  return cudaFree(either);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaFree' is given 'either', which comes from 'malloc'
}

// Left alone.

struct Pool {
  void free(float *p);
};
extern bool useGpu;
void work();
void right(Pool &pool, cudaStream_t s) {
  float *either = useGpu ? device() : (float *)malloc(64);
  work();
  if (useGpu)
    cudaFree(either);
  else
    free(either);
  cudaFree(0);
  float *ordered;
  cudaMallocAsync(&ordered, 64, s);
  cudaFree(ordered);
  cuMemFree((CUdeviceptr)device());
  pool.free(device());
  std::unique_ptr<float, decltype(&cudaFree)> owner(device(), cudaFree);
  free(new float);
}
