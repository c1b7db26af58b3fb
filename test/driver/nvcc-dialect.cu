// What nvcc defines and accepts, beside headers that must not see its macros.
// REQUIRES: cuda
// RUN: %nvcc -arch=sm_90 -c %s -o %t.o
// RUN: %exits 1 gpu-tidy %s -- -arch=sm_90 -rdc=true | %expect %s

#include <cuda/barrier>

#if !defined(__NVCC__) || __CUDACC_VER_MAJOR__ < 11
#error
#endif

__managed__ int counter;
__global__ void count() { atomicAdd(&counter, min(1, 2)); }
int limits(int n) { return max(n, counter) + min(1u, n) + isfinite(1.f * n); }

template <typename T> struct Printer;
template <typename T> int operator<<(Printer<T> &, T);
template <typename T> struct Printer {
  friend int operator<< <T>(Printer &, T);
};
int texture, surface;

__global__ void stream(float *to, const float *from, int4 *wide) {
  __shared__ cuda::barrier<cuda::thread_scope_block> done;
  __stcs(to + threadIdx.x, __ldcs(from + threadIdx.x));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel 'stream' writes {{.*}} up to byte 256, but it has only 128
  // CHECK: :[[@LINE-2]]:{{.*}} warning: kernel 'stream' reads {{.*}} up to byte 260, but it has only 256
  __stcg(wide + threadIdx.x, __ldlu(wide + threadIdx.x));
  done.arrive_and_wait();
}

void launch(float *large, int4 *wide, int rows) {
  float *small, *medium;
  cudaMalloc(&small, 32 * sizeof(float));
  cudaMalloc(&medium, 64 * sizeof(float));
  stream<<<{1, 1}, {64}>>>(small, large, wide);
  stream << <1, 65 >> > (large, medium, wide);
  stream<<<1, 32 >> >(small, medium, wide);
  cudaFree(small);
  cudaFree(medium);
}
