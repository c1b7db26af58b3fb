// Pointers are followed through the standard library.
// REQUIRES: cuda
// RUN: %check=gpu-* %s -- -std=c++17 | %expect %s

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <thread>
#include <tuple>

static float *grab() {
  float *p;
  cudaMalloc(&p, 64);
  return p;
}

void binding() {
  float *p = grab();
  auto [q, n] = std::make_tuple(p, 16);
  cudaFree(q);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-use-after-free]
  cudaFree(p);
}

void callback() {
  float *p = grab();
  std::function<void()> done = [p] { cudaFree(p); };
  done();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-use-after-free]
  cudaMemset(p, 0, 64);
}

void replacedCallback() {
  float *p = grab();
  std::function<void()> done = [p] { cudaFree(p); };
  done = [] {};
  done();
  cudaFree(p);
}

void optional() {
  std::optional<float *> held = grab();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-mismatched-free]
  free(*held);
}

void optionalFrees() {
  std::optional<float *> first = grab(), second;
  second = grab();
  cudaFree(first.value());
  if (second)
    cudaFree(*second);
}

struct Base {
  Base(float *p, const int &n) : p(p), n(n) {}
  float *p;
  int n;
};

struct Inherits : Base {
  using Base::Base;
};

void inherited() {
  Inherits held(grab(), 16);
  cudaFree(held.p);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-use-after-free]
  cudaMemset(held.p, 0, held.n * sizeof(float));
}

void keyed() {
  std::map<int, float *> buffers;
  buffers[1] = grab();
  buffers[2] = grab();
  cudaFree(buffers[1]);
  cudaFree(buffers[2]);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-use-after-free]
  cudaFree(buffers[1]);
}

void shared() {
  float *p = grab();
  std::shared_ptr<float> outer;
  {
    std::shared_ptr<float> inner(p, [](float *q) { cudaFree(q); });
    outer = inner;
  }
  cudaMemset(p, 0, 64);
  outer.reset();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-use-after-free]
  cudaMemset(p, 0, 64);
}

void each() {
  float *all[] = {grab(), grab()};
  std::for_each(all, all + 2, [](float *p) { cudaFree(p); });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-use-after-free]
  cudaFree(all[1]);
}

void joined() {
  float *p = grab();
  std::thread worker([p] { cudaFree(p); });
  cudaDeviceSynchronize();
  worker.join();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-use-after-free]
  cudaFree(p);
}
