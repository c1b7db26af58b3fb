// REQUIRES: cuda
// RUN: %check='gpu-*' %s -- -std=c++17 | %expect %s

// Every form of new, and the default allocator, end in the replaced operator.

#include <cstdlib>
#include <memory>
#include <new>
#include <vector>

static void *grab(size_t bytes) {
  void *block;
  if (cudaMallocManaged(&block, bytes) != cudaSuccess)
    throw std::bad_alloc();
  return block;
}
void *operator new(size_t bytes) { return grab(bytes); }
void operator delete(void *block) noexcept { cudaFree(block); }

__global__ void fill(float *x) { x[threadIdx.x] = 1; }

void arrayFormForwards() {
  float *x = new float[32];
  fill<<<1, 32>>>(x);
  cudaDeviceSynchronize();
  delete[] x;
}

void madeShared() {
  auto x = std::make_shared<float>();
  fill<<<1, 1>>>(x.get());
  cudaDeviceSynchronize();
}

void madeUnique() {
  auto x = std::make_unique<float[]>(32);
  fill<<<1, 32>>>(x.get());
  cudaDeviceSynchronize();
}

void grown() {
  std::vector<float> v;
  v.assign(32, 0);
  std::vector<float> copy = v;
  fill<<<1, 32>>>(copy.data());
  cudaDeviceSynchronize();
}

void noThrowForwards() {
  float *x = new (std::nothrow) float;
  if (!x)
    return;
  fill<<<1, 1>>>(x);
  cudaDeviceSynchronize();
  delete x;
}

void mallocIsNotReplaced() {
  float *x = (float *)malloc(32 * sizeof(float));
  fill<<<1, 32>>>(x);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'x' points to host heap memory
  cudaDeviceSynchronize();
  free(x);
}
