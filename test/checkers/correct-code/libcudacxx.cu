// REQUIRES: libcudacxx
// RUN: %check='gpu-*' %s -- | %expect %s

// libcu++'s atomics order accesses, and its utilities do not wait.

#include <cuda/atomic>
#include <cuda/std/utility>

__managed__ int total;
__global__ void count(int *out) { *out = 7; }

int swapDoesNotWait(int a, int b) {
  count<<<1, 1>>>(&total);
  cuda::std::swap(a, b);
  return total + a;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'total' while a kernel on the default stream may still write it
}

using Flag = cuda::atomic<int, cuda::thread_scope_system>;
__global__ void publish(int *value, Flag *flag) {
  *value = 1;
  flag->store(1, cuda::memory_order_release);
}

int acquire() {
  int *value;
  Flag *flag;
  cudaMallocHost(&value, sizeof *value);
  cudaMallocHost(&flag, sizeof *flag);
  flag->store(0);
  publish<<<1, 1>>>(value, flag);
  while (!flag->load(cuda::memory_order_acquire)) {
  }
  int result = *value;
  cudaDeviceSynchronize();
  cudaFreeHost(value);
  cudaFreeHost(flag);
  return result;
}

__global__ void refLock(int *word, int *sum) {
  cuda::atomic_ref<int, cuda::thread_scope_device> lock(*word);
  while (lock.exchange(1, cuda::memory_order_acquire)) {
  }
  *sum += threadIdx.x;
  lock.store(0, cuda::memory_order_release);
}
void runRefLock(int *word, int *sum) { refLock<<<4, 32>>>(word, sum); }
