// REQUIRES: cuda
// RUN: %check='gpu-*' %s -- -std=c++17 | %expect %s

// Comments, and parts of the program's own names, carry no meaning.

#include <cstdlib>
#include <vector>

__global__ void fill(float *x) { x[threadIdx.x] = 1; }

void free_system(void *);
void memset_block(void *, int, size_t);
float *malloc_block(size_t);
float *hostMalloc(size_t);
void cudaFreeLater(void *);
void cudaMemcpyChecked(void *, const void *, size_t);
void finishAsync();

void suffixes() {
  float *d;
  cudaMalloc(&d, 32 * sizeof(float));
  memset_block(d, 0, 32 * sizeof(float));
  free_system(d);
  fill<<<1, 32>>>(malloc_block(32));
  fill<<<1, 32>>>(hostMalloc(32));
}

void prefixes(float *h) {
  float *d;
  cudaMalloc(&d, 32 * sizeof(float));
  cudaMemcpyChecked(d, h, 32);
  cudaFreeLater(d);
}

__managed__ float result[32];
float asyncInName() {
  fill<<<1, 32>>>(result);
  finishAsync();
  return result[0];
}

namespace arena {
void *malloc(size_t);
void free(void *);
void memcpy(void *, const void *, size_t);
} // namespace arena

void inOwnNamespace(const float *h) {
  float *d = (float *)arena::malloc(32 * sizeof(float)), *e;
  cudaMalloc(&e, 32 * sizeof(float));
  arena::memcpy(e, h, 32 * sizeof(float));
  fill<<<1, 32>>>(d);
  arena::free(e);
}

namespace mock {
inline int cudaMalloc(void **p, size_t bytes) { return !(*p = ::malloc(bytes)); }
} // namespace mock

void mockedRuntime() {
  void *p;
  mock::cudaMalloc(&p, 4);
  *(int *)p = 1;
  free(p);
}

namespace mini {
template <class T> struct device_vector {
  T items[32];
  T *data() { return items; }
};
template <class T> struct vector {
  T *items;
  vector(size_t n) { cudaMalloc(&items, n * sizeof(T)); }
  ~vector() { cudaFree(items); }
  T *data() { return items; }
};
} // namespace mini

float ownContainers() {
  mini::device_vector<float> names{};
  mini::vector<float> v(32);
  fill<<<1, 32>>>(v.data());
  return *names.data();
}

template <class T> struct host_allocator {
  using value_type = T;
  T *allocate(size_t);
  void deallocate(T *, size_t);
};
template <class T> struct device_side_log_allocator : std::allocator<T> {
  template <class U> struct rebind {
    using other = device_side_log_allocator<U>;
  };
};

float allocatorNames() {
  std::vector<float, host_allocator<float>> mapped(32);
  fill<<<1, 32>>>(mapped.data());
  cudaDeviceSynchronize();
  std::vector<float, device_side_log_allocator<float>> log(32);
  return log[0];
}

/* __device__ */ float d_table[32]; // not __constant__ any more
#define UNIFIED __managed__
UNIFIED float h_table[32];

float variableNames() {
  float *host_pinned, *d_managed = (float *)calloc(32, sizeof(float));
  cudaMalloc(&host_pinned, 32 * sizeof(float));
  fill<<<1, 32>>>(host_pinned);
  fill<<<1, 32>>>(h_table);
  cudaDeviceSynchronize();
  float sum = d_managed[0] + d_table[0] + h_table[0];
  cudaFree(host_pinned);
  free(d_managed);
  return sum;
}

float /* __managed__ */ not__managed__[32];
void commentInDeclaration() {
  fill<<<1, 32>>>(not__managed__);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'not__managed__' points to host global memory
}

static void deviceSynchronize() {}
float syncInNameOnly() {
  fill<<<1, 32>>>(result);
  deviceSynchronize();
  return result[0];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'result' while a kernel on the default stream may still write it
}

__device__ void atomicAddUnsafe(int *p, int v) { *p += v; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: threads that differ in threadIdx.x update 'p'
__global__ void tally(int *sum) { atomicAddUnsafe(sum, threadIdx.x); }
void atomicInNameOnly(int *sum) { tally<<<1, 64>>>(sum); }
