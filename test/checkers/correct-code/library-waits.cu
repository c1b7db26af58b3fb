// REQUIRES: cuda
// RUN: split-file --leading-lines %s %t
// RUN: %check='gpu-*' %t/main.cu -- -isystem %t/vendor | %expect %s

// A library in a system header may wait for the GPU, unless its body or its origin shows that it does not.

//--- vendor/rt.h
#pragma once
#include <cuda_runtime.h>

namespace rt {
class Queue {
public:
  cudaStream_t native() const { return stream; }
  void drain() const { cudaStreamSynchronize(stream); }
  void finish() const;
  int priority() const { return level; }

private:
  cudaStream_t stream = nullptr;
  int level = 0;
};
struct Scope {
  ~Scope() { cudaDeviceSynchronize(); }
};
struct Timer {
  Timer();
  ~Timer();
};
struct Gpu {
  static void barrier() { cudaDeviceSynchronize(); }
};
template <class Backend> void join() { Backend::barrier(); }
template <class F> void blocking(F work) {
  work();
  cudaDeviceSynchronize();
}
template <class T> T fetch(const T *device) {
  T value;
  cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost);
  return value;
}
struct Executor {
  virtual void settle() = 0;
};
void flush();
inline void flushAll() { flush(); }
inline int version() { return 3; }
} // namespace rt
extern "C" int rtFinalizeStep(void);

//--- main.cu
#include <algorithm>
#include <cstdio>
#include <rt.h>
#include <string>
#include <unistd.h>

__managed__ int total;
__global__ void count(int *out) { *out = 7; }

int method(const rt::Queue &queue) {
  count<<<1, 1, 0, queue.native()>>>(&total);
  queue.drain();
  return total;
}

int declaredMethod(rt::Queue &queue) {
  count<<<1, 1, 0, queue.native()>>>(&total);
  queue.finish();
  return total;
}

int destructor() {
  {
    rt::Scope scope;
    count<<<1, 1>>>(&total);
  }
  return total;
}

int declaredDestructor() {
  {
    rt::Timer timer;
    count<<<1, 1>>>(&total);
  }
  return total;
}

int policy() {
  count<<<1, 1>>>(&total);
  rt::join<rt::Gpu>();
  return total;
}

int callback() {
  rt::blocking([] { count<<<1, 1>>>(&total); });
  return total;
}

int blockingCopy(const int *device) {
  count<<<1, 1>>>(&total);
  int other = rt::fetch(device);
  return total + other;
}

int virtualCall(rt::Executor &executor) {
  count<<<1, 1>>>(&total);
  executor.settle();
  return total;
}

int forwarded() {
  count<<<1, 1>>>(&total);
  rt::flushAll();
  return total;
}

int plainC() {
  count<<<1, 1>>>(&total);
  rtFinalizeStep();
  return total;
}

int byAddress() {
  void (*wait)() = rt::Gpu::barrier;
  count<<<1, 1>>>(&total);
  wait();
  return total;
}

int bodyShowsNoWait(rt::Queue &queue) {
  count<<<1, 1>>>(&total);
  int sum = rt::version() + queue.priority();
  return sum + total;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'total' while a kernel on the default stream may still write it
}

int libcDoesNotWait() {
  count<<<1, 1>>>(&total);
  puts("launched");
  fflush(stdout);
  getpid();
  return total;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'total' while a kernel on the default stream may still write it
}

int standardLibraryDoesNotWait(int a) {
  count<<<1, 1>>>(&total);
  std::string text = std::to_string(std::max(a, 2));
  return total + text.size();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'total' while a kernel on the default stream may still write it
}
