// REQUIRES: cuda
// RUN: %check=gpu-device-memory-on-host %s -- | %expect %s

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <vector>

#define DEVICE(type, name) type *name; cudaMalloc(&name, 64)
struct Pair {
  int first, *second;
};
__device__ int counter;

int uses(const float *h, FILE *file) {
  DEVICE(float, a); DEVICE(float, b); DEVICE(float, c); DEVICE(float, d); DEVICE(float, e);
  DEVICE(Pair, pair);
  a[0] = 1;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: host code writes 'a', which is in device memory; use a copy, or managed memory [gpu-device-memory-on-host]
  memcpy(b, h, 64);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'memcpy' runs on the host and uses 'b'
  fread(c, 4, 16, file);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'fread' runs on the host
  std::fill(d, d + 16, 0);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'std::fill' runs on the host
  std::vector<float> copy(e, e + 16);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'std::vector' runs on the host
  cudaMalloc(&pair->second, 4);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: host code writes 'pair->second'
  return counter;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: host code reads 'counter'
}

float sideFromUse(float *source, float *h) {
  cudaMemcpy(h, source, 4, cudaMemcpyDeviceToHost);
  return source[0];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: host code reads 'source'
  // CHECK: :[[@LINE-3]]:{{.*}} note: 'source' is used as device memory here
}

class Field {
  float *values;

public:
  Field();
  float first() const;
};
Field::Field() { cudaMalloc(&values, 64); }
float Field::first() const { return values[0]; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: host code reads 'values'
// CHECK: :[[@LINE-3]]:{{.*}} note: 'values' is allocated here

static float *global;
void setUp() { cudaMalloc(&global, 64); }
float peek() { return *global; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: host code reads 'global'

// Left alone.

void addresses(int *second) {
  DEVICE(Pair, pair);
  cudaMemcpy(&pair->second, &second, sizeof second, cudaMemcpyHostToDevice);
  printf("%p %zu\n", &pair[1].first, sizeof(*pair));
}

float reachable(bool onGpu) {
  float *managed, *pinned, *either;
  cudaMallocManaged(&managed, 4);
  cudaMallocHost(&pinned, 4);
  if (onGpu)
    cudaMalloc(&either, 4);
  else
    either = new float;
  return *managed + *pinned + (onGpu ? 0 : *either);
}

class EitherSide {
  float *values;

public:
  void onDevice() { cudaMalloc(&values, 64); }
  void onHost() { values = new float[16]; }
  float first() const { return values[0]; }
};

// A member that a copy shows to be on the device may be in managed memory.
struct EitherKind {
  float *data;
  bool managed;
  void make(size_t bytes) { managed ? cudaMallocManaged(&data, bytes) : cudaMalloc(&data, bytes); }
};
void clear_either(EitherKind &buffer, float *saved) {
  cudaMemcpy(saved, buffer.data, sizeof(float), cudaMemcpyDeviceToHost);
  if (buffer.managed)
    buffer.data[0] = 0;
}

// A kernel that is called through a pointer does not run on the host.
__global__ void set_first(float *values) { values[0] = 1; }
template <typename F> void time_call(F function, float *values) { function(values); }
void unlaunched() {
  float *values;
  cudaMalloc(&values, sizeof(float));
  time_call(set_first, values);
  cudaFree(values);
}
